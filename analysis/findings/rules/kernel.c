/*
 * Rules about time in the kernel, by the reason for entering it. I/O and the parallel runtimes have
 * rules of their own.
 */
#include "analysis/findings/rules/code_cost.h"
#include "analysis/run_store.h"

#define MEMORY_WAYS (ACTIVITY_SET(ACTIVITY_PAGE_FAULT) | ACTIVITY_SET(ACTIVITY_MAPPING))

/* A thread that yields is only waiting, and would gain nothing from a faster kernel. */
#define OTHER_WAYS (KERNEL_ACTIVITIES & ~MEMORY_WAYS & ~ACTIVITY_SET(ACTIVITY_YIELD))

static bool is_on_cpu(Run *run, const CodeTime *time)
{
    (void)run;
    return time->origin != FROM_SLEEP;
}

/*
 * Without samples of the kernel, the job's system time still tells how long it ran, though not why.
 */
static const Account *check_kernel(RuleContext *context)
{
    const Account *account = check_samples(context), *usage = usage_account(context->run);
    bool is_blind = !account || !account_sees_kernel(account);
    if (is_blind && usage && usage->length >= threshold(context, "counters.shortest_run")) {
        check_needs(context, NULL);
        check_against(context, usage->source, usage->length);
        return usage;
    }
    if (account && is_blind)
        /* Samples in the wrappers of system calls may still fire the rule. */
        check_needs(context, "kernel");
    if (account)
        check_sees_libraries(context, account);
    return account;
}

/*
 * A very short process does little but start up, so all of its time counts as the cost of starting
 * it.
 */
static void short_processes(RuleContext *context)
{
    const Account *account = check_samples(context);
    if (!account)
        return;
    if (!known(account->workers.items[0].thread->schedule.first) || !account->is_timed) {
        check_needs(context, "switches");
        check_sees_libraries(context, account);
        return;
    }
    double count = 0, seconds = 0;
    EACH (worker, account->workers)
        EACH (each, worker->threads) {
            const Place *thread = (*each)->place;
            if (!thread->is_main ||
                !(thread->schedule.last - thread->schedule.first < threshold(context, "seconds")))
                continue;
            count++;
            seconds += (*each)->on_cpu;
        }
    if (count < threshold(context, "count"))
        return;
    /* The time that their parent spends in the kernel is the cost of forking them. */
    EACH (worker, account->workers)
        EACH (each, worker->threads)
            if (!((*each)->place->schedule.last - (*each)->place->schedule.first <
                  threshold(context, "seconds")))
                seconds += code_seconds((*each)->code, KERNEL_ACTIVITIES);
    double cores = fmax(account_cpu_seconds(account) / account->length, 1);
    if (seconds / cores > threshold(context, "share") * account->length)
        check_fire(context, (Finding){.seconds = seconds / cores,
                                      .evidence = {COUNT_ARG("processes", count),
                                                   FLAG_ARG("all", account->has_switches),
                                                   {"limit", UNIT_DURATION,
                                                    NUMBER(threshold(context, "seconds"))}}});
}

static void page_faults(RuleContext *context)
{
    const Account *account = check_kernel(context);
    if (!account)
        return;
    double unknown = cost_of(context, account, (CodeFilter){ACTIVITY_SET(ACTIVITY_KERNEL)}).seconds;
    CodeCost cost = cost_of(context, account, (CodeFilter){MEMORY_WAYS, is_on_cpu});
    if (unknown + cost.seconds > threshold(context, "share") * account->length)
        check_needs(context, "kernel-entries");
    Finding finding = finding_of_cost(context, account, &cost);
    finding_add(&finding, COUNT_ARG("faults", source_measure(context->run, account->source,
                                                             MEASURE_PAGE_FAULTS)));
    finding_add(&finding, FLAG_ARG("inferred", cost.inferred > cost.own / 2));
    fire_on_cost(context, account, &cost, finding);
}

static const char *kernel_variant(const Account *account, const CodeCost *cost)
{
    CodeTimes code = cost->worker->code;
    if (code_seconds(code, ACTIVITY_SET(ACTIVITY_INTERRUPT)) > cost->own / 2)
        return "interrupts";
    if (code_seconds(code, ACTIVITY_SET(ACTIVITY_KERNEL)) < cost->own / 2)
        return NULL;
    if (!account->places || cost->inferred > cost->own / 2)
        return "unsampled";
    return cost->hottest && cost->hottest->module && !cost->hottest->is_kernel ? "library"
                                                                               : "unknown";
}

static void kernel_time(RuleContext *context)
{
    const Account *account = check_kernel(context);
    if (!account)
        return;
    CodeCost cost = cost_of(context, account, (CodeFilter){OTHER_WAYS, is_on_cpu});
    Finding finding = finding_of_cost(context, account, &cost);
    finding.variant = kernel_variant(account, &cost);
    fire_on_cost(context, account, &cost, finding);
}

const Rule kernel_rules[] = {
    {.name = "short-processes", .check = short_processes, .confidence = CONFIDENCE_MEDIUM},
    {.name = "page-faults",
     .check = page_faults,
     .confidence = CONFIDENCE_HIGH,
     .parents = "short-processes"},
    {.name = "kernel-time",
     .check = kernel_time,
     .confidence = CONFIDENCE_HIGH,
     .parents = "short-processes"},
    {NULL},
};
