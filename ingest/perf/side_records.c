#include "ingest/perf/side_records.h"

#include "ingest/perf/words.h"

/*
 * The record reads "IN", "OUT" or "OUT preempt". A record for a whole CPU then names the other
 * thread, and a summary from record/switch_log.h continues with "after SLEEPS PREEMPTIONS".
 */
static void read_switch(Recording *recording, Span rest, const SampleLine *line)
{
    bool is_in = span_is(take_word(&rest), "IN");
    Span word = take_word(&rest);
    SwitchKind out = span_is(word, "preempt") ? SWITCH_PREEMPTED : SWITCH_TO_SLEEP;
    bool is_summary = span_is(out == SWITCH_PREEMPTED ? take_word(&rest) : word, "after");
    double sleeps = is_summary ? known_or(parse_count(take_word(&rest)), 0) : 0;
    double preemptions = is_summary ? known_or(parse_count(take_word(&rest)), 0) : 0;
    if (!line || !known(line->time) || !(line->tid >= 0))
        return;
    recording->has_switches = true;
    samples_add_switch(
        recording->samples,
        &(ThreadSwitch){.thread = recording_thread(recording, line->pid, line->tid, line->command),
                        .kind = is_in ? SWITCH_IN : out,
                        .time = recording_time(recording, line->time),
                        .cpu = line->cpu,
                        .is_summary = is_summary,
                        .sleeps = sleeps,
                        .preemptions = preemptions});
}

/* "PID/TID: [START(LENGTH) @ OFFSET <BUILD-ID>]: r-xp PATH", after `perf record --buildid-mmap`. */
static void read_mapping(Recording *recording, Span rest)
{
    const char *open = span_find(rest, " <"), *close = span_find(rest, ">]: ");
    if (!open || close < open)
        return;
    Span build_id = span_between(open + strlen(" <"), close);
    Span path = span_between(close + strlen(">]: "), span_end(rest));
    take_word(&path);
    bool is_id = build_id.length && strspn(build_id.at, "0123456789abcdef") == build_id.length;
    if (is_id && span_starts(span_trim(path), "/"))
        samples_identify_module(recording->samples, span_trim(path), build_id);
}

/* Samples that were lost outside the time that is read do not count against it. */
static void read_loss(Recording *recording, Span rest, const SampleLine *line)
{
    RunPart part = recording->reading->options->part;
    double time = line ? line->time - recording->origin : MISSING;
    bool is_outside = (part.from > 0 && time < part.from) || (part.to > 0 && time > part.to);
    /* With a focus, all losses are counted here, and part_finish() scales them. */
    if (!is_outside || part.focus)
        recording->lost = add_known(recording->lost, parse_number(take_last_word(&rest)));
}

bool read_side_record(Recording *recording, Span text, const SampleLine *start)
{
    const char *record = span_find(text, "PERF_RECORD_");
    if (!record)
        return false;
    Span rest = span_between(record, span_end(text)), kind = take_word(&rest);
    if (span_is(kind, "PERF_RECORD_LOST"))
        read_loss(recording, rest, start);
    else if (span_starts(kind, "PERF_RECORD_SWITCH"))
        read_switch(recording, rest, start);
    else if (span_is(kind, "PERF_RECORD_MMAP2"))
        read_mapping(recording, rest);
    return true;
}
