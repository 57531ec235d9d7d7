#include "render/panels/allocation.h"

#include "analysis/time/allocation.h"
#include "render/blocks/shares.h"
#include "store/vocabulary.h"

static const Column elapsed = {"elapsed", "Elapsed", UNIT_DURATION,
                               "The elapsed time of the whole job."};
static const Column core_hours = {"core_hours", "Core-hours", UNIT_NUMBER,
                                  "The cores times the elapsed time."};
static const Column cpu_time = {"cpu", "CPU Time", UNIT_DURATION,
                                "User and system time, summed over all steps of the job."};
static const Column peak = {
    "peak", "Memory Used", UNIT_BYTES,
    "The sampled peaks of the tasks, summed over the steps that ran at one time."};

static void add_core_bar(Page *page, Node *panel, const Allocation *job)
{
    double busy = 100 * allocation_cpu_efficiency(job);
    double kernel = busy * fmin(known_or(job->system_seconds / job->cpu_seconds, 0), 1);
    const Part parts[] = {
        {.name = "Cores busy", .colour = "Computation", .value = busy - kernel},
        {.name = "Cores in the kernel", .colour = "System", .value = kernel},
        {.name = "Cores idle", .colour = "Idle", .value = 100 - busy},
    };
    if (known(busy))
        add_shares(page, panel, UNIT_PERCENT, parts, COUNT_OF(parts));
}

static void add_cores(Page *page, const Allocation *job)
{
    Node *panel = add_panel(page, "allocation", "The job's cores", HALF, job->source);
    add_core_bar(page, panel, job);
    Node *facts = add_facts(panel);
    add_metric(page, facts, METRIC_CORES);
    add_metric(page, facts, METRIC_HOSTS);
    add_metric(page, facts, METRIC_ALLOCATED_GPUS);
    add_figure(page, facts, &core_hours, allocation_core_hours(job));
    if (job->cpu_time_is_partial)
        add_lower_bound(page, facts, &cpu_time, job->cpu_seconds);
    else
        add_figure(page, facts, &cpu_time, job->cpu_seconds);
    add_metric(page, facts, METRIC_CPU_EFFICIENCY);
    if (!known(job->cpu_seconds))
        add_missing(page, panel, (Message){.key = "allocation.no-cpu"});
    else if (job->cpu_time_is_partial)
        add_note(page, panel, (Message){.key = "allocation.partial"});
}

static void add_limits(Page *page, const Allocation *job)
{
    Node *facts =
        add_facts(add_panel(page, "job-limits", "The job's time and memory", HALF, job->source));
    add_fact(facts, PROPERTY_STATE, run_property(page->run, SECTION_EXPERIMENT, PROPERTY_STATE));
    add_figure(page, facts, &elapsed, job->seconds);
    add_metric(page, facts, METRIC_TIME_LIMIT_SECONDS);
    add_metric(page, facts, METRIC_ALLOCATED_BYTES);
    add_figure(page, facts, &peak, job->peak_bytes);
    add_metric(page, facts, METRIC_MEMORY_EFFICIENCY);
}

void add_allocation(Page *page)
{
    const Allocation *job = allocation_of(page->run);
    if (!job)
        return;
    add_cores(page, job);
    add_limits(page, job);
}
