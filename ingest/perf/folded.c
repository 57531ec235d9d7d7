/* Folded stacks, as flame graph tools pass them on: "root;caller;leaf COUNT". */
#include "ingest/perf/file_period.h"
#include "ingest/perf/folded_frames.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/words.h"

/* The varieties of file. */
#define TWO_COUNTS "before and after"
#define OFF_CPU "off-CPU"

/* Off-CPU stacks all end in the scheduler, apart from a few that the tool failed to read. */
#define OFF_CPU_SHARE 0.9

typedef LIST(uint32_t) Frames;

/*
 * Removes the count from the end of the line and returns it. Returns MISSING if there is no count,
 * or nothing before it.
 */
static double take_count(Span *line)
{
    Span rest = *line;
    double count = parse_count(take_last_word(&rest));
    if (!known(count) || !rest.length)
        return MISSING;
    *line = span_before(rest, 1);
    return count;
}

/* Fills `frames`, and returns the innermost frame's source line, or 0. */
static uint32_t read_frames(Recording *recording, Span stack, bool is_idle, Frames *frames)
{
    const char *kernel = is_idle ? stack.at : start_of_kernel(stack);
    uint32_t line = 0;
    frames->count = 0;
    for (const char *end = span_end(stack), *cut = end; cut; end = cut) {
        cut = memrchr(stack.at, ';', (size_t)(end - stack.at));
        Span name = span_between(cut ? cut + 1 : stack.at, end);
        if (is_stack_delimiter(name))
            continue;
        FoldedFrame folded = folded_frame(name, kernel && name.at >= kernel);
        if (!frames->count && folded.line)
            line = samples_line(recording->samples, folded.frame.object, folded.line);
        PUSH(recording->writer->pool, *frames, samples_frame(recording->samples, folded.frame));
    }
    return line;
}

static void add_stack(Recording *recording, Span stack, double weight, bool is_off_cpu,
                      Frames *frames)
{
    SampledEvent *event =
        event_spelled(&recording->events, span_of(is_off_cpu ? OFF_CPU_EVENT : ""));
    event->weight = add_known(event->weight, weight);
    recording->rows++;
    if (!event_is_kept(&recording->events, event, recording->samples))
        return;
    FoldedThread thread = take_folded_thread(&stack);
    /*
     * Every sleep ends in the scheduler, so its frames are dropped and its caller becomes the leaf.
     */
    const char *scheduler = is_off_cpu ? start_of_scheduler(stack) : NULL;
    if (scheduler && scheduler > stack.at)
        stack = span_between(stack.at, scheduler - 1);
    uint32_t line = read_frames(recording, stack, thread.tid == IDLE_TASK, frames);
    Sample sample = {.thread = recording_thread(recording, thread.pid, thread.tid, thread.name),
                     .frames = frames->items,
                     .depth = frames->count,
                     .line = line,
                     .weight = weight,
                     .count = MISSING, /* A file may count samples, or sum their periods. */
                     .time = MISSING};
    recording_add(recording, &sample, MISSING);
}

static bool is_comment(Span line)
{
    return !line.length || span_starts(line, "#");
}

static bool read_file(Recording *recording, Input *file)
{
    Stream *stream = reading_open(recording->reading, file);
    if (!stream)
        return false;
    Frames frames = {0};
    for (Span line;
         recording_has_room(recording, stream_line_number(stream)) && stream_line(stream, &line);) {
        line = span_trim(line);
        if (is_comment(line))
            continue;
        double weight = take_count(&line);
        if (same(file->variety, TWO_COUNTS)) {
            double before = take_count(&line);
            weight = recording->writer == recording->reading->writer ? before : weight;
        }
        if (weight > 0)
            add_stack(recording, line, weight, same(file->variety, OFF_CPU), &frames);
        else if (!known(weight) && !stream_line_is_whole(stream))
            recording_note_cut(recording, stream_line_number(stream));
        else if (!known(weight))
            recording_count_unread_line(recording, stream_line_number(stream));
    }
    return reading_close(recording->reading, stream);
}

/* A file with two counts on each line holds two runs, and is read once for each. */
static bool read_bundle(Reading *reading)
{
    static const RecordingFormat format = {
        read_file, "Each line must be frames joined by semicolons, a blank and a count."};
    const Input *first = &reading->bundle->files.items[0];
    bool has_two = same(first->variety, TWO_COUNTS);
    if (has_two && first->pipe)
        return fail(reading->error,
                    "%s has two counts on each line, and must be read twice. Save it as a file.",
                    first->name);
    return read_recording(reading, reading->writer, &format) &&
           (!has_two || read_recording(reading, reading_add_source(reading), &format));
}

static const char *detect(Span head)
{
    size_t lines = 0, stacks = 0, pairs = 0;
    double weight = 0, asleep = 0;
    bool has_callers = false;
    for (Span line; span_split(&head, '\n', &line);) {
        line = span_trim(line);
        lines += !is_comment(line);
        double count = is_comment(line) ? MISSING : take_count(&line);
        if (!known(count) || span_ends(line, ";"))
            continue;
        stacks++;
        has_callers |= span_find(line, ";") != NULL;
        pairs += known(take_count(&line));
        weight += span_find(line, "[Missed Kernel Stack]") ? 0 : count;
        asleep += start_of_scheduler(line) ? count : 0;
    }
    if (!has_callers || 2 * stacks < lines)
        return NULL;
    if (pairs == stacks && stacks > 1)
        return TWO_COUNTS;
    return asleep > OFF_CPU_SHARE * weight ? OFF_CPU : "folded";
}

const Reader folded_reader = {
    .name = "folded",
    .description = "folded stacks, as flame graph tools write them",
    .kind = KIND_SAMPLES,
    .takes_focus = true,
    .detect = detect,
    .read = read_bundle,
    .joins = rank_file_joins,
    .group_key = rank_file_key,
    .period_of = perf_text_period,
};
