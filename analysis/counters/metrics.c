/* The quantities of formulas.tsv that are metrics, with their headings and help. */
#include "analysis/counters/counters.h"
#include "analysis/run_store.h"
#include "analysis/time/job.h"

static const Domain *main_domain(Run *run, const Source *source)
{
    const CounterSet *set = counter_set(run, source, 0);
    return set ? set->domains.items : NULL;
}

static double counted(Run *run, const Source *source, const char *key)
{
    const Domain *domain = main_domain(run, source);
    return domain ? quantity_value(domain->quantities, key) : MISSING;
}

/* A ratio may be taken from some of the ranks, but a rate of the whole job needs all of them. */
static double counted_by_all(Run *run, const Source *source, const char *key)
{
    const CounterSet *set = counter_set(run, source, 0);
    if (set && set->rates.count)
        return counted(run, source, key); /* The rates are those of every CPU that took part. */
    double ranks = store_number(run->store, "SELECT ranks FROM source WHERE id = ?",
                                VALUES(NUMBER(source->id)));
    return set && !set->is_uneven && !((double)set->ranks < ranks) ? counted(run, source, key)
                                                                   : MISSING;
}

static double least_running(Run *run, const Source *source)
{
    const Domain *domain = main_domain(run, source);
    return domain ? domain->running_percent : MISSING;
}

#define PER_1000 " for each 1,000 instructions."

const MetricSpec counter_metrics[] = {
    {{"threads", "Threads", UNIT_COUNT, "The hardware threads that were counted."},
     .sql = "SELECT nullif(count(*), 0) FROM counter_rate WHERE source = ?1 AND region = 0"},
    {{"cpu_seconds", "CPU Time", UNIT_SECONDS, "User and system time, summed over all threads."},
     .look_up = counted},
    {{"cpus_utilised", "CPUs Utilised", UNIT_NUMBER,
      "The CPU time over the elapsed time: how many cores were busy on average."},
     .look_up = counted},
    {{"system_percent", "System Time", UNIT_PERCENT, "The kernel's share of the CPU time.",
      .good = 10, .bad = 30},
     .look_up = counted},
    {{"ipc", "Instructions per Cycle", UNIT_NUMBER,
      "IPC: all instructions over all cycles. Vector code does more with a lower one, and spinning "
      "raises it."},
     .look_up = counted},
    {{"ghz", "Clock (GHz)", UNIT_NUMBER,
      "Cycles over CPU time. It is too low where the kernel's cycles were not counted."},
     .look_up = counted},
    {GFLOPS_COLUMN, .look_up = counted_by_all},
    {{"flops_per_cycle", "Flops per Cycle", UNIT_NUMBER,
      "The floating-point operations of the kinds that were counted, in each cycle of a core."},
     .look_up = counted},
    {{"retiring_fraction", "Retiring", UNIT_FRACTION,
      "The pipeline slots that did work which was kept."},
     .look_up = counted},
    {{"bad_speculation_fraction", "Bad Speculation", UNIT_FRACTION,
      "The pipeline slots lost to work that was thrown away, mostly after mispredicted branches.",
      .good = 0.15, .bad = 0.3},
     .look_up = counted},
    {{"front_end_fraction", "Front End Bound", UNIT_FRACTION,
      "The pipeline slots left empty while instructions were fetched and decoded.", .good = 0.15,
      .bad = 0.3},
     .look_up = counted},
    {{"back_end_fraction", "Back End Bound", UNIT_FRACTION,
      "The pipeline slots left empty while waiting for data or for an execution unit.", .good = 0.2,
      .bad = 0.5},
     .look_up = counted},
    {{"memory_bound_fraction", "Memory Bound", UNIT_FRACTION,
      "The pipeline slots left empty while waiting for caches or memory: a part of the back "
      "end's."},
     .look_up = counted},
    {{"front_end_stall_percent", "Front End Stalls", UNIT_PERCENT,
      "The cycles in which no instruction was delivered."},
     .look_up = counted},
    {{"back_end_stall_percent", "Back End Stalls", UNIT_PERCENT,
      "The cycles in which instructions waited for data or for an execution unit."},
     .look_up = counted},
    {{"branch_mpki", "Branch MPKI", UNIT_NUMBER, "Mispredicted branches" PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"branch_miss_percent", "Branches Mispredicted", UNIT_PERCENT,
      "Mispredicted branches over all branches."},
     .look_up = counted},
    {{"l1i_mpki", "L1I MPKI", UNIT_NUMBER, "Misses in the first-level instruction cache" PER_1000,
      .good = 10, .bad = 20},
     .look_up = counted},
    {{"l1d_mpki", "L1D MPKI", UNIT_NUMBER, "Misses in the first-level data cache" PER_1000,
      .good = 10, .bad = 20},
     .look_up = counted},
    {{"l2_mpki", "L2 MPKI", UNIT_NUMBER,
      "Misses in the second-level cache, or else accesses to the last," PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"l3_mpki", "L3 MPKI", UNIT_NUMBER, "Misses in the last-level cache" PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"dtlb_mpki", "Data TLB MPKI", UNIT_NUMBER, "Misses in the table of page addresses" PER_1000},
     .look_up = counted},
    {{"l1d_miss_percent", "L1D Miss Rate", UNIT_PERCENT,
      "Misses over accesses in the first-level data cache. perf's generic events count loads "
      "only."},
     .look_up = counted},
    {{"l3_miss_percent", "L3 Miss Rate", UNIT_PERCENT,
      "Misses over accesses in the last-level cache."},
     .look_up = counted},
    {{"cache_miss_percent", "Cache Miss Rate", UNIT_PERCENT,
      "cache-misses over cache-references. Which cache that is depends on the processor."},
     .look_up = counted},
    {{"memory_gb_per_second", "Memory Traffic (GB/s)", UNIT_NUMBER,
      "What the memory controllers counted; else 64 bytes for each last-level miss, which leaves "
      "out prefetches and write-backs and is a lower bound."},
     .look_up = counted_by_all},
    {{"flops_per_byte", "Flops per Byte", UNIT_NUMBER,
      "Arithmetic intensity: operations over memory traffic. An upper bound where the traffic is a "
      "lower one."},
     .look_up = counted},
    {{"energy_joules", "Energy (J)", UNIT_NUMBER,
      "The energy of the whole platform, or else of its processors and DRAM, whatever ran on "
      "them."},
     .look_up = counted},
    {{"watts", "Power (W)", UNIT_NUMBER, "The energy over the elapsed time."}, .look_up = counted},
    {{"energy_delay", "Energy-Delay (J s)", UNIT_NUMBER,
      "The energy times the elapsed time. Lower is better."},
     .look_up = counted},
    {{"switches_per_second", "Context Switches/s", UNIT_NUMBER,
      "How often a thread blocked or lost its core, in each elapsed second."},
     .look_up = counted},
    {{"migrations_per_second", "Migrations/s", UNIT_NUMBER,
      "How often a thread moved to another core, in each elapsed second. Pinned threads do not."},
     .look_up = counted},
    {{"faults_per_second", "Page Faults/s", UNIT_NUMBER,
      "The pages that were first touched or fetched, in each elapsed second."},
     .look_up = counted},
    {{"counter_running_percent", "Least Time Counted", UNIT_PERCENT,
      "The smallest share of the time for which a counter ran. Counters take turns when they are "
      "too many, and are scaled up.",
      .good = 50, .bad = 10},
     .compute = least_running},
    {{NULL}},
};

const Column *counter_column(Span key)
{
    const MetricSpec *spec = counter_metrics;
    while (!span_is(key, spec->column.key))
        spec++;
    return &spec->column;
}
