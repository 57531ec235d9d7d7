/* The output of `perf script`: a line for each sample, and one for each frame of its stack. */
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/script_line.h"
#include "ingest/perf/words.h"

enum { CACHE_LIMIT = 1 << 17 };

typedef struct {
    FrameLine line; /* points into the cache */
    uint32_t number;
} KnownFrame;

/* Nearly every frame line has been seen before, so each is parsed only once. */
typedef struct {
    Interner lines;
    LIST(KnownFrame) frames; /* by line */
} FrameCache;

typedef struct {
    uint32_t cached; /* its place in the cache */
    bool is_inlined;
} Link;

typedef enum { OUTSIDE_SAMPLE, IN_KEPT_SAMPLE, IN_OTHER_SAMPLE } Position;

typedef struct {
    Recording *recording;
    Pool *pool;
    FrameCache cache;
    double first_time;

    Position position;
    Sample sample;
    LIST(Link) chain;
    LIST(uint32_t) frames; /* by link */
    bool has_own_frame;    /* on the sample's line: a call chain replaces it */
    bool has_inlined;
} Script;

/* An inlined frame is followed by its host, at the same address, which names their object. */
static void place_inlined(Script *script)
{
    const FrameLine *host = NULL;
    for (size_t i = script->chain.count; i-- > 0;) {
        const FrameLine *line = &script->cache.frames.items[script->chain.items[i].cached].line;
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
            host = line; /* perf sometimes leaves the host out */
        script->frames.items[i] = samples_frame(script->recording->samples, frame);
    }
}

static void end_sample(Script *script)
{
    if (script->position == IN_KEPT_SAMPLE) {
        if (script->has_inlined)
            place_inlined(script);
        script->sample.frames = script->frames.items;
        script->sample.depth = script->frames.count;
        samples_add(script->recording->samples, &script->sample);
    }
    script->position = OUTSIDE_SAMPLE;
    script->chain.count = script->frames.count = 0;
    script->has_own_frame = script->has_inlined = false;
    if (script->cache.frames.count > CACHE_LIMIT) {
        pool_free(script->cache.lines.pool);
        script->cache = (FrameCache){{pool_new()}};
    }
}

static void add_link(Script *script, size_t cached)
{
    const KnownFrame *frame = &script->cache.frames.items[cached];
    if (script->has_own_frame)
        script->chain.count = script->frames.count = 0;
    script->has_own_frame = false;
    script->has_inlined |= frame->line.frame.is_inlined;
    PUSH(script->pool, script->chain, (Link){(uint32_t)cached, frame->line.frame.is_inlined});
    PUSH(script->pool, script->frames, frame->number);
}

/* Without its object, only a tab tells a frame from other text that starts with a hex word. */
static bool read_frame(Script *script, Span text, bool needs_object)
{
    FrameCache *cache = &script->cache;
    size_t cached = intern_find(&cache->lines, text);
    KnownFrame frame = {0};
    if (cached == NOT_FOUND &&
        (!parse_frame_line(text, &frame.line) || (needs_object && !frame.line.has_object)))
        return false;
    if (script->position != IN_KEPT_SAMPLE)
        return script->position == IN_OTHER_SAMPLE;
    if (cached == NOT_FOUND) {
        cached = intern(&cache->lines, text);
        parse_frame_line(cache->lines.keys.items[cached], &frame.line);
        frame.number = samples_frame(script->recording->samples, frame.line.frame);
        PUSH(cache->lines.pool, cache->frames, frame);
    }
    add_link(script, cached);
    return true;
}

static bool read_source_line(Script *script, Span text)
{
    SourceLineText source;
    if (script->position == OUTSIDE_SAMPLE || !parse_source_line(text, &source))
        return false;
    if (script->chain.count == 1 && source.number > 0)
        script->sample.line = samples_line(script->recording->samples, source.file, source.number);
    if (script->chain.count && source.is_inlined)
        script->has_inlined = LAST(script->chain).is_inlined = true;
    return true;
}

static void begin_sample(Script *script, const SampleLine *line)
{
    Recording *recording = script->recording;
    SampledEvent *event = event_spelled(&recording->events, line->event);
    double weight = known_or(line->period, 1);
    event->samples = known_or(event->samples, 0) + 1;
    event->weight = known_or(event->weight, 0) + weight;
    event->has_periods = known(line->period);
    recording->rows++;
    script->position = IN_OTHER_SAMPLE;
    if (!event_is_kept(&recording->events, event, recording->samples))
        return;
    script->position = IN_KEPT_SAMPLE;
    script->first_time = known_or(script->first_time, line->time);
    script->sample =
        (Sample){recording_thread(recording, line->pid, line->tid, line->command), .weight = weight,
                 .count = 1, .time = line->time - script->first_time};
    Span frame = frame_in_sample(line);
    script->has_own_frame = frame.length && read_frame(script, frame, false);
}

/* Lines about mappings, forks and the like, most of which begin as a sample does. */
static bool read_side_record(Script *script, Span text)
{
    const char *record = span_find(text, "PERF_RECORD_");
    if (!record)
        return false;
    end_sample(script);
    Span rest = span_between(record, span_end(text));
    if (span_is(take_word(&rest), "PERF_RECORD_LOST"))
        script->recording->lost =
            add_known(script->recording->lost, parse_number(take_last_word(&rest)));
    return true;
}

/* Program output, such as "step 3 0.25: done", can look much like a sample. */
static bool is_sample(const SampleLine *line)
{
    return line->event.length || (known(line->tid) && !line->rest.length) ||
           frame_in_sample(line).length;
}

static bool read_sample(Script *script, Span text)
{
    SampleLine line;
    if (!parse_sample_line(text, &line) || !is_sample(&line) ||
        span_starts(line.event, "PERF_RECORD_") || (known(script->first_time) && !known(line.time)))
        return false;
    end_sample(script);
    begin_sample(script, &line);
    return true;
}

static bool read_line(Script *script, Span text)
{
    if (span_starts(text, "\t") && read_frame(script, text, false))
        return true;
    if (!span_trim(text).length) {
        end_sample(script);
        return true;
    }
    if (span_is(text, "#") || span_starts(text, "# ")) {
        recording_read_header(script->recording, text);
        return true;
    }
    return read_sample(script, text) || read_side_record(script, text) ||
           read_frame(script, text, true) || read_source_line(script, text);
}

void read_script(Recording *recording, Stream *stream)
{
    Script script = {recording, pool_new(), {{pool_new()}}, MISSING};
    for (Span text; stream_line(stream, &text);) {
        if (!stream_line_is_whole(stream) && span_starts(text, "\t") && !span_ends(text, ")"))
            writer_warn(recording->writer, "truncated",
                        "%s:%zu: the file breaks off in this line. Copy it again.", recording->name,
                        stream_line_number(stream));
        else if (!read_line(&script, text))
            recording_note_strange(recording, stream);
    }
    end_sample(&script);
    pool_free(script.cache.lines.pool);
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

/* A header or frames alone count too, so that the message can say what the file lacks. */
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
            (is_line && frame_in_sample(&line).length && span_ends(trimmed, ")")) ||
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
    .detect = detect,
    .read = read_bundle,
    .joins = rank_file_joins,
};
