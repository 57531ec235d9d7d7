/*
 * Reads the output of `perf script`, which has a line for each sample and a line for each frame of
 * its stack.
 */
#include "ingest/perf/file_period.h"
#include "ingest/perf/frame_cache.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_fields.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/script_pieces.h"
#include "ingest/perf/side_records.h"

#define LAST_SAMPLE_HEADER "# time of last sample : "

#define PRINTED_SECONDS 2e-6 /* perf prints times to the microsecond */

/* The recording may end this long after the last printed sample, as with a filtered thread. */
#define END_SLACK_SHARE 0.02
#define END_SLACK_SECONDS 0.01

enum { SOON = 6, LATER = 12 }; /* how many pieces ahead prefetch() looks */

typedef enum { OUTSIDE_SAMPLE, IN_KEPT_SAMPLE, IN_OTHER_SAMPLE } Position;

typedef struct {
    Recording *recording;
    Pool *pool;
    FrameCache cache;
    double first_time, last_time;
    double announced_end; /* the time of the last sample, as the header states it; or MISSING */
    size_t line_number;
    IdMap roots;          /* the outermost frames of the stacks that have ended */
    bool has_blank_lines; /* Stacks end with a blank line, as perf prints them. */
    bool is_cut;

    Position position;
    Sample sample;
    double last_kept_time;
    double interval; /* the time since the same thread's last sample, if known */
    bool is_sleep;   /* The sample is an off-CPU stack. */
    LIST(Link) chain;
    LIST(uint32_t) frames;   /* scratch space for the frame numbers of the call chain */
    LIST(FramePlace) places; /* one for each frame of the call chain */
    bool has_own_frame;      /* The sample's line has a frame, which a call chain replaces. */
} Script;

/*
 * An inlined frame names no object. It takes that of the function that it was inlined into, which
 * follows it at the same address.
 */
static void place_inlined(Script *script)
{
    const FrameLine *host = NULL;
    for (size_t i = script->chain.count; i-- > 0;) {
        const FrameLine *line = &script->cache.lines.items[script->chain.items[i].line];
        if (!script->chain.items[i].is_inlined) {
            host = line;
            continue;
        }
        Frame frame = line->frame;
        frame.is_inlined = host && host->address.length == line->address.length &&
                           !memcmp(host->address.at, line->address.at, line->address.length);
        if (frame.is_inlined)
            frame.object = host->frame.object;
        else
            host = line; /* perf sometimes omits the enclosing function. */
        script->frames.items[i] = samples_frame(script->recording->samples, frame);
    }
}

static bool ends_in_known_root(const Script *script)
{
    return script->chain.count && id_map_get(&script->roots, LAST(script->chain).number);
}

/* Returns the sample's call path, or 0 if no sample was added. */
static uint32_t end_sample(Script *script)
{
    uint32_t path = 0;
    if (script->position == IN_KEPT_SAMPLE) {
        bool has_inlined = false;
        EACH (link, script->chain) {
            has_inlined |= link->is_inlined;
            PUSH(script->pool, script->frames, link->number);
        }
        if (script->chain.count && !ends_in_known_root(script))
            id_map_put(&script->roots, LAST(script->chain).number, true);
        if (has_inlined)
            place_inlined(script);
        script->sample.frames = script->frames.items;
        script->sample.places = script->recording->finds_code ? script->places.items : NULL;
        script->sample.depth = script->frames.count;
        if (script->is_sleep)
            samples_add_sleep(script->recording->samples, &script->sample);
        else
            path = recording_add(script->recording, &script->sample, script->interval);
    }
    script->position = OUTSIDE_SAMPLE;
    script->chain.count = script->frames.count = script->places.count = 0;
    script->has_own_frame = false;
    frame_cache_trim(&script->cache);
    return path;
}

static FramePlace place_of(const FrameLine *line)
{
    uint64_t address = 0;
    if (!line->offset || !parse_hexadecimal(line->address, &address))
        return (FramePlace){0};
    return (FramePlace){.offset = line->offset, .start = site_start(address - (line->offset - 1))};
}

static void add_link(Script *script, Link link, const FrameLine *line)
{
    if (script->has_own_frame)
        script->chain.count = script->places.count = 0;
    script->has_own_frame = false;
    if (!script->chain.count)
        script->sample.offset = line->offset;
    PUSH(script->pool, script->chain, link);
    if (script->recording->finds_code)
        PUSH(script->pool, script->places, place_of(line));
}

static bool read_frame(Script *script, Span text)
{
    FrameLine line;
    if (script->position != IN_KEPT_SAMPLE)
        return script->position == IN_OTHER_SAMPLE && parse_frame_line(text, &line);
    Link link = frame_cache_find(&script->cache, text);
    if (link.number)
        add_link(script, link, &script->cache.lines.items[link.line]);
    return link.number != 0;
}

/*
 * Reads a frame whose leading tab an editor has removed. Only the object name then tells a frame
 * from other text that starts with a hexadecimal word.
 */
static bool read_edited_frame(Script *script, Span text)
{
    FrameLine line;
    return parse_frame_line(text, &line) && line.has_object && read_frame(script, text);
}

static bool read_source_line(Script *script, Span text)
{
    SourceLineText source;
    if (script->position == OUTSIDE_SAMPLE || !parse_source_line(text, &source))
        return false;
    if (script->chain.count == 1 && source.number > 0)
        script->sample.line = samples_line(script->recording->samples, source.file, source.number);
    if (script->chain.count && source.is_inlined && LAST(script->chain).line)
        LAST(script->chain).is_inlined = true;
    return true;
}

static Sample timed_sample(Script *script, const SampleLine *line, const SampledEvent *event,
                           uint32_t thread)
{
    double time = recording_time(script->recording, line->time);
    script->first_time = known_or(script->first_time, line->time);
    script->recording->reversals += time < script->last_kept_time;
    script->last_kept_time = time;
    return (Sample){.thread = thread,
                    .weight = known_or(line->period, 1),
                    .count = 1,
                    .time = time,
                    .clock_seconds = clock_seconds(event, line->period),
                    .cpu = line->cpu < UINT16_MAX ? (uint32_t)line->cpu + 1 : 0};
}

static void count_sample(SampledEvent *event, const SampleLine *line)
{
    event->samples = known_or(event->samples, 0) + 1;
    event->weight = known_or(event->weight, 0) + known_or(line->period, 1);
    event->has_periods = known(line->period);
}

/* A counter that wraps around gives a period that would outweigh all other samples. */
static bool check_period(Script *script, const SampleLine *line, const SampledEvent *event)
{
    Recording *recording = script->recording;
    double interval =
        checks_interval(&recording->checks, script->sample.thread, script->sample.time);
    script->interval = line->tid > IDLE_TASK ? interval : MISSING;
    if (period_is_possible(event, line->period, interval))
        return true;
    if (intern_is_new(&recording->properties, span_of("impossible period")))
        writer_warn(recording->writer, "impossible-periods",
                    "%s:%zu: no processor counts %.0f events in the time since the last sample, so "
                    "this sample and any like it are left out.",
                    recording->name, script->line_number, line->period);
    return false;
}

static void begin_sample(Script *script, const SampleLine *line)
{
    Recording *recording = script->recording;
    SampledEvent *event = event_spelled(&recording->events, line->event);
    recording->rows++;
    script->position = IN_OTHER_SAMPLE;
    script->last_time = fmax(script->last_time, line->time);
    script->is_sleep = event->is_off_cpu && !recording->events.wanted;
    recording->has_sleeps |= script->is_sleep;
    if (!script->is_sleep && !event_is_kept(&recording->events, event, recording->samples)) {
        count_sample(event, line);
        return;
    }
    uint32_t thread = recording_thread(recording, line->pid, line->tid, line->command);
    if (script->is_sleep) /* An off-CPU sample has a dummy time stamp far in the future. */
        script->sample = (Sample){.thread = thread, .weight = known_or(line->period, 1) * 1e-9};
    else
        script->sample = timed_sample(script, line, event, thread);
    if (!event->is_off_cpu && !check_period(script, line, event))
        return;
    count_sample(event, line);
    script->position = IN_KEPT_SAMPLE;
    script->has_own_frame = line->frame.length && read_frame(script, line->frame);
}

/* Registers, branches and the like take the place of the blank line after a call chain. */
static bool read_trailing_fields(Script *script, Span text)
{
    if (script->position == OUTSIDE_SAMPLE || !is_trailing_fields(text))
        return false;
    end_sample(script);
    return true;
}

static bool read_other_record(Script *script, const ScriptPiece *piece)
{
    if (!span_find(piece->text, "PERF_RECORD_"))
        return false;
    end_sample(script);
    return read_side_record(script->recording, piece->text, piece->sample);
}

/* The program's own output, such as "step 3 0.25: done", can look much like a sample. */
static bool is_sample(const SampleLine *line)
{
    return line->event.length || (known(line->tid) && !line->rest.length) || line->frame.length;
}

static bool read_sample(Script *script, const SampleLine *line)
{
    if (!is_sample(line) || span_starts(line->event, "PERF_RECORD_") ||
        (known(script->first_time) && !known(line->time)))
        return false;
    end_sample(script);
    begin_sample(script, line);
    return true;
}

/* Ends the sample. Returns its call path, or 0 if no sample was added. */
static uint32_t read_empty_line(Script *script)
{
    script->has_blank_lines |= script->chain.count && !script->has_own_frame;
    return end_sample(script);
}

static bool read_line(Script *script, const ScriptPiece *piece)
{
    Span text = piece->text;
    if (piece->starts_with_tab && read_frame(script, text))
        return true;
    if (!piece->sample && !span_trim(text).length) {
        read_empty_line(script);
        return true;
    }
    if (span_is(text, "#") || span_starts(text, "# ")) {
        if (span_starts(text, LAST_SAMPLE_HEADER))
            script->announced_end = parse_number(span_after(text, strlen(LAST_SAMPLE_HEADER)));
        recording_read_header(script->recording, text);
        return true;
    }
    return (piece->sample && read_sample(script, piece->sample)) ||
           read_other_record(script, piece) || read_edited_frame(script, text) ||
           read_trailing_fields(script, text) || read_source_line(script, text) ||
           is_source_code(text);
}

/*
 * Tells whether a last line without a newline was cut short. It may instead be complete, as when
 * the text was pasted.
 */
static bool is_broken_off(const ScriptPiece *piece)
{
    if (piece->text.length && !span_trim(piece->text).length)
        return true; /* the padding in front of a command's name or an address */
    if (piece->sample)
        return !piece->sample->event.length ||
               (piece->sample->frame.length && !span_ends(piece->text, ")"));
    return span_starts(piece->text, "\t") && !span_ends(piece->text, ")");
}

static void read_next_line(Script *script, const ScriptPiece *piece)
{
    script->line_number++;
    if (piece->is_cut)
        script->is_cut = is_broken_off(piece) || !read_line(script, piece);
    else if (!read_line(script, piece))
        recording_count_unread_line(script->recording, script->line_number);
}

static void read_frames(Script *script, const ScriptPiece *stack)
{
    Span rest = stack->text, line;
    /* The innermost frame has many addresses, and the text of each would fill the cache. */
    if (stack->leaf && !stack->leaf->frame.is_inlined && script->position == IN_KEPT_SAMPLE) {
        add_link(script, frame_cache_link(&script->cache, stack->leaf->frame), stack->leaf);
        take_script_line(&rest, &line);
        script->line_number++;
    }
    while (take_script_line(&rest, &line))
        read_next_line(script, &(ScriptPiece){.text = line, .starts_with_tab = true});
}

/* Tells whether the piece is the sample's whole stack, and only its call path is needed. */
static bool may_use_known_stack(const Script *script, const ScriptPiece *stack)
{
    return stack->leaf && script->position == IN_KEPT_SAMPLE && !script->chain.count &&
           !script->is_sleep && !script->recording->finds_code;
}

static void end_with_known_stack(Script *script, const ScriptPiece *stack, KnownStack known_stack)
{
    script->sample.path = known_stack.path;
    script->sample.depth = known_stack.depth;
    script->sample.offset = stack->leaf->offset;
    recording_add(script->recording, &script->sample, script->interval);
    script->position = OUTSIDE_SAMPLE;
    script->line_number += stack->lines + 1;
}

static void read_stack(Script *script, const ScriptPiece *stack)
{
    bool may_be_known = may_use_known_stack(script, stack);
    KnownStack known_stack = frame_cache_find_stack(&script->cache, stack->hash);
    if (may_be_known && known_stack.path) {
        end_with_known_stack(script, stack, known_stack);
        return;
    }
    read_frames(script, stack);
    if (!stack->is_closed)
        return;
    bool are_all_frames = script->chain.count == stack->lines;
    script->line_number++;
    uint32_t path = read_empty_line(script);
    if (may_be_known && are_all_frames && path)
        frame_cache_add_stack(&script->cache, stack->hash,
                              (KnownStack){.path = path, .depth = stack->lines});
}

/*
 * Another core parsed the pieces, and the tables are large, so little of what a piece needs is in
 * this core's cache. A stack's call path can be fetched only once its slot has arrived.
 */
static void prefetch(const Script *script, const ScriptPiece *soon, const ScriptPiece *later)
{
    if (later->sample) {
        __builtin_prefetch(later->text.at);
        __builtin_prefetch(&later->sample->command);
        __builtin_prefetch(&later->sample->frame);
    } else if (later->leaf) {
        __builtin_prefetch(&later->leaf->offset);
        id_map_prefetch(&script->cache.stacks, later->hash);
    }
    if (soon->leaf)
        samples_prefetch_path(script->recording->samples,
                              frame_cache_find_stack(&script->cache, soon->hash).path);
}

static bool read_pieces(void *context, const ScriptPiece *pieces, size_t count)
{
    Script *script = context;
    Recording *recording = script->recording;
    for (size_t i = 0; i < count; i++) {
        if (i + LATER < count)
            prefetch(script, &pieces[i + SOON], &pieces[i + LATER]);
        if (pieces[i].starts_with_tab && !pieces[i].is_cut)
            read_stack(script, &pieces[i]);
        else
            read_next_line(script, &pieces[i]);
    }
    SizeLimit frames = {"frames in one call stack", script->chain.count, NAME_COUNT_LIMIT};
    return reading_allows(recording->reading, recording->name, script->line_number, frames) &&
           recording_has_room(recording, script->line_number);
}

/*
 * Tells whether the file was cut inside a stack. A missing blank line is no proof, because editors
 * drop it, so the stack must also lack a known outermost frame. If the header shows that this is
 * the last sample, at most a few callers are missing.
 */
static bool ends_inside_stack(const Script *script)
{
    if (!script->has_blank_lines || script->position != IN_KEPT_SAMPLE || script->has_own_frame)
        return false;
    if (script->chain.count && fabs(script->announced_end - script->last_time) < PRINTED_SECONDS)
        return false;
    return !ends_in_known_root(script);
}

/* With --reltime or --deltatime the printed times are not on the header's clock. */
static bool ends_before_header_says(const Script *script)
{
    double seen = script->last_time - script->first_time;
    double unseen = script->announced_end - script->last_time;
    return script->first_time > 0 && unseen > fmax(END_SLACK_SHARE * seen, END_SLACK_SECONDS);
}

void read_script(Recording *recording, Stream *stream)
{
    Pool *pool = pool_new();
    Script script = {.recording = recording,
                     .pool = pool,
                     .cache = frame_cache_new(recording->samples),
                     .first_time = MISSING,
                     .last_time = MISSING,
                     .announced_end = MISSING,
                     .roots = {pool}};
    read_script_pieces(stream, recording->reading->options->jobs, read_pieces, &script);
    if (script.is_cut || ends_inside_stack(&script) || ends_before_header_says(&script))
        recording_note_cut(recording, script.line_number);
    end_sample(&script);
    frame_cache_free(&script.cache);
    pool_free(script.pool);
}

static bool read_file(Recording *recording, Input *file)
{
    Stream *stream = reading_open(recording->reading, file);
    if (!stream)
        return false;
    read_script(recording, stream);
    return reading_close(recording->reading, stream);
}

static bool read_bundle(Reading *reading)
{
    static const RecordingFormat format = {
        read_file, "Check that the program ran, and write the file with: " PERF_SCRIPT_COMMAND};
    return read_recording(reading, reading->writer, &format);
}

/*
 * A file with only a header or only frames is accepted too, so that the error can say what it
 * lacks.
 */
static const char *detect(Span head)
{
    bool follows_sample = false;
    for (Span text; span_split(&head, '\n', &text);) {
        SampleLine line;
        FrameLine frame;
        Span trimmed = span_trim(text);
        bool is_line = !span_starts(text, "#") && parse_sample_line(trimmed, &line);
        if (span_starts(text, "# perf version") ||
            (is_line && known(line.tid) && line.event.length && known(line.time)) ||
            (is_line && known(line.tid) && span_starts(line.rest, "PERF_RECORD_SWITCH")) ||
            (is_line && line.frame.length && span_ends(trimmed, ")")) ||
            (parse_frame_line(trimmed, &frame) &&
             (follows_sample || (span_starts(text, "\t  ") && frame.frame.symbol.length))))
            return "script";
        follows_sample = is_line;
    }
    return NULL;
}

const Reader perf_script_reader = {
    .name = "perf-script",
    .description = "the output of perf script",
    .kind = KIND_SAMPLES,
    .takes_time = true,
    .takes_focus = true,
    .detect = detect,
    .read = read_bundle,
    .joins = rank_file_joins,
    .group_key = rank_file_key,
    .period_of = perf_text_period,
};
