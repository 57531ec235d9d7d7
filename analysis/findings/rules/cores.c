/* Cores that do nothing, and time in which nothing ran. */
#include "analysis/findings/rules/rule.h"
#include "analysis/time/workers.h"
#include "store/vocabulary.h"

static double from_environment(Run *run, const char *name)
{
    const char *value = run_property(run, SECTION_ENVIRONMENT, name);
    double number = value ? parse_number(span_of(value)) : MISSING;
    return number > 0 ? number : MISSING;
}

static void idle_cores(RuleContext *context)
{
    Run *run = context->run;
    Metric used = metric_of(run, "cpu_seconds");
    double wall = used.source ? metric_in(run, used.source, "wall_seconds") : MISSING;
    double processes = used.source ? metric_in(run, used.source, "processes") : MISSING;
    double cores =
        known_or(context->tuning->cores, from_environment(run, "SLURM_CPUS_PER_TASK") * processes);
    if (!known(cores) || !known(wall)) {
        check_needs(context, known(cores) ? "samples" : "cores");
        return;
    }
    check_against(context, used.source, wall);
    double busy = used.value / wall, threads = workers_of(run);
    Finding finding = {.seconds = wall * (1 - busy / cores),
                       .evidence = {COUNT_BLANK("cores", cores),
                                    {"busy", UNIT_NUMBER, NUMBER(busy)},
                                    COUNT_BLANK("threads", threads)}};
    if (threads > cores) {
        finding.variant = "crowded";
        finding.seconds = busy < threshold(context, "use") * cores ? finding.seconds : MISSING;
    }
    if (!(threads > cores || busy < threshold(context, "use") * cores))
        return;
    Finding *fired = check_fire(context, finding);
    if (fired && threads == cores) { /* the threads are all there, so they sleep */
        fired->variant = "asleep";
        fired->parent = check_found(context, "serial-part|thread-imbalance|unseen-time");
    }
}

/* The elapsed time by a clock of its own, in the execution that was sampled. */
static double measured_wall(const RuleContext *context)
{
    Run *run = context->run;
    double cpu = metric_in(run, context->source, "cpu_seconds");
    EACH (source, run->sources) {
        bool is_same = source == context->source ||
                       fabs(metric_in(run, source, "cpu_seconds") - cpu) < 0.1 * cpu;
        double wall = source_measure(run, source, "wall_seconds");
        if (is_same && known(wall) && !known(source_measure(run, source, "slices")))
            return wall;
    }
    return MISSING;
}

static void unseen_time(RuleContext *context)
{
    const Places *places = check_samples(context);
    if (!places)
        return;
    double wall = measured_wall(context), seen = places->run.seconds;
    if (!known(wall - seen)) {
        check_needs(context, "wall");
        return;
    }
    check_against(context, places->source, wall);
    context->samples = MISSING; /* what it blames is the lack of them */
    if (wall - seen > threshold(context, "share") * wall)
        check_fire(context, (Finding){.seconds = wall - seen,
                                      .evidence = {time_blank(context, "seen", seen),
                                                   user_only_blank(context, places->source)}});
}

const Rule core_rules[] = {
    {"unseen-time", unseen_time, CONFIDENCE_LOW},
    {"idle-cores", idle_cores, CONFIDENCE_LOW},
    {NULL},
};
