#include "analysis/code/sampling.h"

#include "analysis/run_store.h"

bool seconds_are_estimated(Run *run, const Source *source)
{
    return source_flag(run, source, MEASURE_SECONDS_ARE_ESTIMATED);
}

static double measured_cpu_seconds(Run *run, const Source *source)
{
    return seconds_are_estimated(run, source) ? MISSING
                                              : source_measure(run, source, MEASURE_CPU_SECONDS);
}

const MetricSpec sampling_metrics[] = {
    {{"cpu_seconds", "CPU Time", UNIT_SECONDS, "The sampled time, summed over all threads."},
     .compute = measured_cpu_seconds},
    {{"cpu_seconds", "Estimated Thread Time", UNIT_SECONDS,
      "The number of samples divided by the sampling rate, summed over all threads. It may include "
      "short sleeps, so the threads may have run for less time."}},
    {{"samples", "Samples", UNIT_COUNT, "The samples of the main event, in all threads."}},
    {{"sample_weight", "Event Count", UNIT_COUNT,
      "The periods of those samples, summed: nanoseconds for a clock, else events."}},
    {{"sampling_hertz", "Sampling Rate (Hz)", UNIT_COUNT,
      "The samples that were asked for in each second of a thread's time."}},
    {{"lost_samples", "Lost Samples", UNIT_COUNT,
      "The samples that the profiler dropped because it could not keep up."}},
    {{"unresolved_percent", "Unknown Symbols", UNIT_PERCENT,
      "The share of the samples in code without a name, leaving out MPI and OpenMP."}},
    {{"one_frame_percent", "Stacks Without Callers", UNIT_PERCENT,
      "The share of the samples whose call stack has only one frame."}},
    {{"unread_lines", "Lines Not Understood", UNIT_COUNT,
      "The lines of the profile that were left out because they could not be read."}},
    {{NULL}},
};

const TableSpec sampled_events_table = {
    .name = "sampled_events",
    .help = "the events that were sampled, the main one first",
    .columns =
        (const Column[]){
            {"event", "Event", UNIT_TEXT},
            {"samples", "Samples", UNIT_COUNT},
            {"weight", "Event count", UNIT_COUNT, "The periods of its samples, summed."},
            {NULL},
        },
    .needs = "sampled_event",
    .sql = "SELECT name, samples, weight FROM sampled_event WHERE source = ?1"
           " ORDER BY is_main DESC, id",
};

const char *sampled_event_of(Run *run)
{
    const Source *source = run_source(run, "sampled_event WHERE is_main");
    if (!source)
        return NULL;
    return store_text(run->store, run->pool,
                      "SELECT name FROM sampled_event WHERE source = ? AND is_main",
                      VALUES(NUMBER(source->id)));
}
