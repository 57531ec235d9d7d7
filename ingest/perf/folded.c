/* Folded stacks, as flame graph tools pass them on: "root;caller;leaf COUNT". */
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/script_line.h"
#include "ingest/perf/words.h"

#define TWO_COUNTS "before and after"

typedef LIST(uint32_t) Frames;

/* Takes a count off the end of the line; MISSING if there is none, or nothing before it. */
static double take_count(Span *line)
{
    Span rest = *line;
    double count = parse_count(take_last_word(&rest));
    if (!known(count) || !rest.length)
        return MISSING;
    *line = span_before(rest, 1);
    return count;
}

static bool take_suffix(Span *name, const char *suffix)
{
    bool is_there = span_ends(*name, suffix);
    if (is_there)
        *name = span_before(*name, strlen(suffix));
    return is_there;
}

/* A frame without a name is "[unknown]" or its object in brackets; DTrace writes OBJECT`NAME. */
static Frame frame_named(Span name, bool is_in_kernel)
{
    Frame frame = {.is_kernel = take_suffix(&name, "_[k]") || is_in_kernel};
    frame.is_inlined = take_suffix(&name, "_[i]");
    take_suffix(&name, "_[j]");
    const char *tick = memchr(name.at, '`', name.length);
    if (span_is(name, "[unknown]"))
        return frame;
    if (name.length > 2 && span_starts(name, "[") && span_ends(name, "]")) {
        set_perf_object(&frame, span_before(span_after(name, 1), 1));
    } else if (tick && !memchr(name.at, ' ', (size_t)(tick - name.at))) {
        set_perf_object(&frame, span_between(name.at, tick));
        frame.symbol = span_between(tick + 1, span_end(name));
    } else {
        frame.symbol = span_trim(name);
    }
    return frame;
}

static bool enters_kernel(Span name)
{
    static const char *const starts[] = {"entry_SYSCALL",
                                         "asm_exc_",
                                         "asm_sysvec_",
                                         "asm_common_interrupt",
                                         "system_call_fastpath",
                                         "system_call_common",
                                         "apic_timer_interrupt",
                                         "ret_from_fork",
                                         "secondary_startup_64",
                                         "common_startup_64",
                                         "el0t_64_",
                                         "el0_sync"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (span_starts(name, starts[i]))
            return true;
    return span_is(name, "page_fault") || span_is(name, "async_page_fault");
}

/*
 * Folding tools mark the kernel's frames only on request, but Linux has few ways in. May be NULL.
 */
static const char *start_of_kernel(Span stack)
{
    for (Span rest = stack, name; span_split(&rest, ';', &name);)
        if (enters_kernel(name))
            return name.at;
    return NULL;
}

/* Takes off a root of the form COMMAND-PID/TID, and gives the sample's thread. */
static uint32_t take_thread(Recording *recording, Span *stack)
{
    Span rest = *stack, root, pid = {0};
    span_split(&rest, ';', &root);
    const char *dash = memrchr(root.at, '-', root.length);
    Span tid = dash ? span_between(dash + 1, span_end(root)) : (Span){0};
    if (!rest.at || !span_split(&tid, '/', &pid) || !is_digits(tid) ||
        !(is_digits(pid) || span_is(pid, "?")))
        return recording_thread(recording, MISSING, MISSING, (Span){0});
    *stack = rest;
    return recording_thread(recording, parse_number(pid), parse_number(tid),
                            span_between(root.at, dash));
}

static void add_stack(Recording *recording, Span stack, double weight, Frames *frames)
{
    SampledEvent *event = event_spelled(&recording->events, span_of(""));
    event->weight = add_known(event->weight, weight);
    recording->rows++;
    if (!event_is_kept(&recording->events, event, recording->samples))
        return;
    uint32_t thread = take_thread(recording, &stack);
    const char *kernel = start_of_kernel(stack);
    frames->count = 0;
    for (const char *end = span_end(stack), *cut = end; cut; end = cut) {
        cut = memrchr(stack.at, ';', (size_t)(end - stack.at));
        Span name = span_between(cut ? cut + 1 : stack.at, end);
        Frame frame = frame_named(name, kernel && name.at >= kernel);
        PUSH(recording->writer->pool, *frames, samples_frame(recording->samples, frame));
    }
    /* The file does not say whether it counts samples or sums their periods. */
    samples_add(recording->samples, &(Sample){thread, frames->items, frames->count,
                                              .weight = weight, .count = MISSING, .time = MISSING});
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
            add_stack(recording, line, weight, &frames);
        else if (!known(weight) && !stream_line_is_whole(stream))
            recording_note_cut(recording, stream_line_number(stream));
        else if (!known(weight))
            recording_note_strange(recording, stream_line_number(stream));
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
    bool has_callers = false;
    for (Span line; span_split(&head, '\n', &line);) {
        line = span_trim(line);
        lines += !is_comment(line);
        if (is_comment(line) || !known(take_count(&line)) || span_ends(line, ";"))
            continue;
        stacks++;
        has_callers |= span_find(line, ";") != NULL;
        pairs += known(take_count(&line));
    }
    if (!has_callers || 2 * stacks < lines)
        return NULL;
    return pairs == stacks && stacks > 1 ? TWO_COUNTS : "folded";
}

const Reader folded_reader = {
    .name = "folded",
    .description = "folded stacks, as flame graph tools write them",
    .kind = KIND_SAMPLES,
    .detect = detect,
    .read = read_bundle,
    .joins = rank_file_joins,
    .group_key = rank_file_key,
};
