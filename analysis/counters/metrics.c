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

#define PER_1000 " per 1,000 instructions."

const MetricSpec counter_metrics[] = {
    {{"threads", "Threads", UNIT_COUNT, "The hardware threads that were counted."},
     .sql = "SELECT nullif(count(*), 0) FROM counter_rate WHERE source = ?1 AND region = 0"},
    {{"cpu_seconds", "CPU Time", UNIT_SECONDS, "User and system time, summed over all threads."},
     .look_up = counted},
    {{"cpus_utilised", "CPUs Utilised", UNIT_NUMBER,
      "How many cores were busy on average: the CPU time divided by the elapsed time."},
     .look_up = counted},
    {{"system_percent", "System Time", UNIT_PERCENT, "The kernel's share of the CPU time.",
      .good = 10, .bad = 30},
     .look_up = counted},
    {{"ipc", "Instructions per Cycle", UNIT_NUMBER,
      "IPC: instructions divided by cycles. Vector code can do more work at a lower IPC, and "
      "busy-waiting raises it."},
     .look_up = counted},
    {{"ghz", "Clock (GHz)", UNIT_NUMBER,
      "Cycles divided by CPU time. It is too low if cycles in the kernel were not counted."},
     .look_up = counted},
    {GFLOPS_COLUMN, .look_up = counted_by_all},
    {{"flops_per_cycle", "Flops per Cycle", UNIT_NUMBER,
      "Floating-point operations per cycle of one core. Only the kinds that were counted are "
      "included."},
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
      "The cycles in which the core's front end delivered no instruction."},
     .look_up = counted},
    {{"back_end_stall_percent", "Back End Stalls", UNIT_PERCENT,
      "The cycles in which instructions waited for data or for an execution unit."},
     .look_up = counted},
    {{"branch_mpki", "Branch MPKI", UNIT_NUMBER, "Mispredicted branches" PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"branch_miss_percent", "Branches Mispredicted", UNIT_PERCENT,
      "The share of all branches that were mispredicted."},
     .look_up = counted},
    {{"l1i_mpki", "L1I MPKI", UNIT_NUMBER, "Misses in the first-level instruction cache" PER_1000,
      .good = 10, .bad = 20},
     .look_up = counted},
    {{"l1d_mpki", "L1D MPKI", UNIT_NUMBER, "Misses in the first-level data cache" PER_1000,
      .good = 10, .bad = 20},
     .look_up = counted},
    {{"l2_mpki", "L2 MPKI", UNIT_NUMBER,
      "Misses in the L2 cache (or else accesses to the last-level cache)" PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"l3_mpki", "L3 MPKI", UNIT_NUMBER, "Misses in the last-level cache" PER_1000, .good = 5,
      .bad = 10},
     .look_up = counted},
    {{"dtlb_mpki", "Data TLB MPKI", UNIT_NUMBER,
      "Misses in the data TLB, which caches page addresses," PER_1000},
     .look_up = counted},
    {{"l1d_miss_percent", "L1D Miss Rate", UNIT_PERCENT,
      "The share of the accesses to the L1 data cache that miss. perf's generic events count only "
      "loads."},
     .look_up = counted},
    {{"l3_miss_percent", "L3 Miss Rate", UNIT_PERCENT,
      "The share of the accesses to the last-level cache that miss."},
     .look_up = counted},
    {{"cache_miss_percent", "Cache Miss Rate", UNIT_PERCENT,
      "The event cache-misses divided by cache-references. Which cache they count depends on the "
      "processor."},
     .look_up = counted},
    {{"memory_gb_per_second", "Memory Traffic (GB/s)", UNIT_NUMBER,
      "The traffic that the memory controllers counted. Without them, it is 64 bytes per "
      "last-level cache miss, a lower bound that leaves out prefetches and write-backs."},
     .look_up = counted_by_all},
    {{"flops_per_byte", "Flops per Byte", UNIT_NUMBER,
      "The arithmetic intensity: operations per byte of memory traffic. It is an upper bound if "
      "the traffic is a lower bound."},
     .look_up = counted},
    {{"energy_joules", "Energy (J)", UNIT_NUMBER,
      "The energy of the whole node, or else of its processors and DRAM. It includes whatever else "
      "ran on them."},
     .look_up = counted},
    {{"watts", "Power (W)", UNIT_NUMBER, "The energy divided by the elapsed time."},
     .look_up = counted},
    {{"energy_delay", "Energy-Delay (J s)", UNIT_NUMBER,
      "The energy times the elapsed time. Lower is better."},
     .look_up = counted},
    {{"switches_per_second", "Context Switches/s", UNIT_NUMBER,
      "How often per second a thread blocked or lost its core."},
     .look_up = counted},
    {{"migrations_per_second", "Migrations/s", UNIT_NUMBER,
      "How often per second a thread moved to another core. Pinned threads do not move."},
     .look_up = counted},
    {{"faults_per_second", "Page Faults/s", UNIT_NUMBER,
      "How many memory pages per second were touched for the first time or read from disk."},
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
