/* Cores that do nothing, and time in which nothing ran. */
#include "analysis/rules/rule.h"
#include "analysis/workers.h"
#include "store/vocabulary.h"

static double from_environment(Run *run, const char *name)
{
    const char *value = run_property(run, SECTION_ENVIRONMENT, name);
    double number = value ? parse_number(span_of(value)) : MISSING;
    return number > 0 ? number : MISSING;
}

static void idle_cores(Check *check)
{
    Run *run = check->run;
    Metric used = metric_of(run, "cpu_seconds");
    double wall = used.source ? metric_in(run, used.source, "wall_seconds") : MISSING;
    double processes = used.source ? metric_in(run, used.source, "processes") : MISSING;
    double cores =
        known_or(check->tuning->cores, from_environment(run, "SLURM_CPUS_PER_TASK") * processes);
    if (!known(cores) || !known(wall)) {
        check_needs(check, known(cores) ? "samples" : "cores");
        return;
    }
    check_against(check, used.source, wall);
    double busy = used.value / wall, threads = workers_of(run);
    Finding finding = {.seconds = wall * (1 - busy / cores),
                       .evidence = {COUNT_BLANK("cores", cores),
                                    {"busy", UNIT_NUMBER, NUMBER(busy)},
                                    COUNT_BLANK("threads", threads)}};
    if (threads > cores) {
        finding.variant = "crowded";
        finding.seconds = busy < threshold(check, "use") * cores ? finding.seconds : MISSING;
    }
    if (!(threads > cores || busy < threshold(check, "use") * cores))
        return;
    Finding *fired = check_fire(check, finding);
    if (fired && threads == cores) { /* the threads are all there, so they sleep */
        fired->variant = "asleep";
        fired->parent = check_found(check, "serial-part|thread-imbalance|unseen-time");
    }
}

/* The elapsed time by a clock of its own, in the execution that was sampled. */
static double measured_wall(const Check *check)
{
    Run *run = check->run;
    double cpu = metric_in(run, check->source, "cpu_seconds");
    EACH (source, run->sources) {
        bool is_same = source == check->source ||
                       fabs(metric_in(run, source, "cpu_seconds") - cpu) < 0.1 * cpu;
        double wall = source_measure(run, source, "wall_seconds");
        if (is_same && known(wall) && !known(source_measure(run, source, "slices")))
            return wall;
    }
    return MISSING;
}

static void unseen_time(Check *check)
{
    const Places *places = check_samples(check);
    if (!places)
        return;
    double wall = measured_wall(check), seen = places->run.seconds;
    if (!known(wall - seen)) {
        check_needs(check, "wall");
        return;
    }
    check_against(check, places->source, wall);
    check->samples = MISSING; /* what it blames is the lack of them */
    if (wall - seen > threshold(check, "share") * wall)
        check_fire(check, (Finding){.seconds = wall - seen,
                                    .evidence = {time_blank(check, "seen", seen),
                                                 user_only_blank(check, places->source)}});
}

const Rule core_rules[] = {
    {"unseen-time", unseen_time, CONFIDENCE_LOW},
    {"idle-cores", idle_cores, CONFIDENCE_LOW},
    {NULL},
};
