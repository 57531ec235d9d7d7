/* The rule about cores that the job was given and does not use. */
#include "analysis/findings/rules/rule.h"
#include "analysis/run_store.h"
#include "store/vocabulary.h"

static double from_environment(Run *run, const char *name)
{
    const char *value = run_property(run, SECTION_ENVIRONMENT, name);
    double number = value ? parse_number(span_of(value)) : MISSING;
    return number > 0 ? number : MISSING;
}

/*
 * A job need not use the extra hardware threads of its cores. They count only if it has workers for
 * them.
 */
static double cores_given(Run *run, const Source *source)
{
    double cores = source_measure(run, source, MEASURE_GIVEN_CORES);
    if (known(cores))
        return fmin(fmax(workers_of(run), cores), source_measure(run, source, MEASURE_GIVEN_CPUS));
    double processes = source ? metric_in(run, source, METRIC_PROCESSES) : MISSING;
    return from_environment(run, "SLURM_CPUS_PER_TASK") * processes;
}

static void idle_cores(RuleContext *context)
{
    Run *run = context->run;
    Metric used = metric_of(run, METRIC_CPU_SECONDS);
    double wall = used.source ? source_elapsed(run, used.source) : MISSING;
    double cores = known_or(context->tuning->cores, cores_given(run, used.source));
    if (!known(cores) || !known(wall)) {
        check_needs(context, known(cores) ? "samples" : "cores");
        return;
    }
    check_against(context, used.source, wall);
    if (source_flag(run, used.source, MEASURE_SECONDS_ARE_ESTIMATED))
        check_needs(context, "switches"); /* The cores may be idler than they seem. */
    const Account *account = thread_account(run, used.source);
    double busy = fmax(used.value, account ? account_cpu_seconds(account) : 0) / wall,
           threads = workers_of(run);
    Finding finding = {.seconds = wall * (1 - busy / cores),
                       .evidence = {COUNT_ARG("cores", cores),
                                    {"busy", UNIT_NUMBER, NUMBER(busy)},
                                    COUNT_ARG("threads", threads)}};
    if (threads > cores) {
        finding.variant = "crowded";
        finding.seconds = busy < threshold(context, "use") * cores ? finding.seconds : MISSING;
    }
    if (!(threads > cores || busy < threshold(context, "use") * cores))
        return;
    Finding *fired = check_fire(context, finding);
    /* There is a thread for each core, so the cores are idle because the threads sleep. */
    if (fired && threads == cores)
        fired->variant = "asleep";
    if (fired && threads >= cores)
        fired->parent =
            check_found(context, "serial-part|thread-imbalance|runtime-overhead|io-time|"
                                 "shared-cores|busy-node|blocked|unseen-time");
}

const Rule core_rules[] = {
    {"idle-cores", idle_cores, CONFIDENCE_LOW},
    {NULL},
};
