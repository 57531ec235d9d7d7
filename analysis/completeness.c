#include "analysis/completeness.h"

#include "analysis/findings/tuning.h"
#include "analysis/metric.h"
#include "analysis/time/allocation.h"
#include "analysis/time/length.h"
#include "store/vocabulary.h"

/*
 * Lost samples shorten a sum of samples but not an elapsed time. A run with an elapsed time may
 * therefore lose this many times as many samples before it counts as incomplete.
 */
enum { TIMED_LENIENCY = 5 };

typedef struct {
    const char *code; /* NULL if nothing is missing */
    Message why;
} Gap;

/* Returns the worst gap that a reader reported with writer_incomplete(). */
static Gap recorded_gap(const Run *run, Argument name)
{
    for (IncompleteReason reason = 0; reason < INCOMPLETE_REASON_COUNT; reason++)
        EACH (warning, run->warnings)
            if (same(warning->code, incomplete_code(reason)))
                return (Gap){.code = warning->code,
                             .why = {"incomplete-run.recorded",
                                     {name, {"reason", UNIT_TEXT, TEXT(warning->text)}}}};
    return (Gap){NULL};
}

/* Returns a gap that a source's own counts reveal: missing ranks or lost samples. */
static Gap counted_gap(Run *run, const Source *source, Argument name)
{
    double ranks = metric_in(run, source, METRIC_RANKS);
    double declared = metric_in(run, source, METRIC_RANKS_DECLARED);
    if (ranks < declared)
        return (Gap){.code = incomplete_code(INCOMPLETE_MISSING_RANKS),
                     .why = {"incomplete-run.ranks",
                             {name,
                              {"ranks", UNIT_COUNT, NUMBER(ranks)},
                              {"declared", UNIT_COUNT, NUMBER(declared)}}}};
    double lost = metric_in(run, source, METRIC_LOST_SAMPLES);
    double share = ratio(lost, lost + metric_in(run, source, METRIC_SAMPLES));
    double limit = tuning_threshold(run_tuning(run), "incomplete.lost");
    if (share > limit && (run_time_kind(run) != TIME_ELAPSED || share > TIMED_LENIENCY * limit))
        return (Gap){
            .code = "lost-samples",
            .why = {"incomplete-run.samples", {name, {"lost", UNIT_FRACTION, NUMBER(share)}}}};
    return (Gap){NULL};
}

static Gap gap_of(Run *run)
{
    Argument name = {"run", UNIT_TEXT, TEXT(run->label)};
    Gap gap = recorded_gap(run, name);
    if (run_is_only_accounting(run))
        return gap;
    for (size_t i = 0; i < run->sources.count && !gap.code; i++)
        gap = counted_gap(run, &run->sources.items[i], name);
    return gap;
}

const char *run_incomplete_code(Run *run)
{
    return gap_of(run).code;
}

bool run_is_complete(Run *run)
{
    return !run_incomplete_code(run);
}

Message runs_why_incomplete(Runs runs)
{
    Message why = {NULL};
    for (size_t i = 0; i < runs.count && !why.key; i++)
        why = gap_of(runs.items[i]).why;
    return why;
}
