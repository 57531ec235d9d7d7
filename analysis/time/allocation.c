#include "analysis/time/allocation.h"

#include "analysis/findings/tuning.h"
#include "analysis/run_store.h"
#include "store/vocabulary.h"

enum { SECONDS_PER_HOUR = 3600 };

/* A thread that launches kernels and waits for them uses far more than this share of one core. */
#define LEAST_CORES_FOR_GPUS 0.02

/* A job whose CPU time is more than this many times what its cores allow has used other cores. */
#define OVERRUN 1.1

static bool is_accounting(const Source *source)
{
    return same(source->kind, kind_name(KIND_ACCOUNTING));
}

/* The site asks this of every job of a centre, so all measures come from one query. */
static const void *load_allocation(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    double measures[MEASURE_COUNT + 1];
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        measures[i] = MISSING;
    Query row = store_query_often(run->store, "SELECT key, value FROM measure WHERE source = ?",
                                  VALUES(NUMBER(source->id)));
    while (query_next(&row))
        measures[measure_named(query_text(&row, 0))] = query_number(&row, 1);
    Allocation *allocation = NEW(run->pool, Allocation);
    *allocation = (Allocation){
        .source = source,
        .seconds = measures[MEASURE_WALL_SECONDS],
        .time_limit = measures[MEASURE_TIME_LIMIT_SECONDS],
        .cores = measures[MEASURE_ALLOCATED_CORES],
        .nodes = measures[MEASURE_HOSTS_DECLARED],
        .gpus = measures[MEASURE_ALLOCATED_GPUS],
        .memory_bytes = measures[MEASURE_ALLOCATED_BYTES],
        .cpu_seconds = measures[MEASURE_JOB_CPU_SECONDS],
        .system_seconds = measures[MEASURE_SYSTEM_SECONDS],
        .peak_bytes = measures[MEASURE_PEAK_MEMORY_BYTES],
        .out_of_memory_seconds = measures[MEASURE_OUT_OF_MEMORY_SECONDS],
        .cpu_time_is_partial = measures[MEASURE_CPU_TIME_IS_PARTIAL] > 0,
        .is_running = measures[MEASURE_JOB_IS_RUNNING] > 0,
        .ran_out_of_memory = measures[MEASURE_RAN_OUT_OF_MEMORY] > 0,
        .ran_out_of_time = measures[MEASURE_RAN_OUT_OF_TIME] > 0,
    };
    return allocation;
}

const Allocation *allocation_of(Run *run)
{
    EACH (source, run->sources)
        if (is_accounting(source))
            return run_memo(run, load_allocation, source, 0);
    return NULL;
}

bool run_is_only_accounting(const Run *run)
{
    EACH (source, run->sources)
        if (!is_accounting(source))
            return false;
    return run->sources.count > 0;
}

bool warning_is_job_outcome(Run *run, const Warning *warning)
{
    return run_is_only_accounting(run) &&
           same(warning->code, incomplete_code(allocation_of(run)->is_running ? INCOMPLETE_TRUNCATED
                                                                              : INCOMPLETE_FAILED));
}

double allocation_core_hours(const Allocation *allocation)
{
    return allocation->cores * allocation->seconds / SECONDS_PER_HOUR;
}

double allocation_cpu_efficiency(const Allocation *allocation)
{
    double share = ratio(allocation->cpu_seconds, allocation->cores * allocation->seconds);
    return allocation->cpu_time_is_partial ? MISSING : share > 1 ? 1 : share;
}

double allocation_overrun_cores(const Allocation *allocation)
{
    /* The elapsed time is given in whole seconds. */
    bool is_over =
        allocation->cpu_seconds > OVERRUN * allocation->cores * (allocation->seconds + 1);
    return is_over ? ratio(allocation->cpu_seconds, allocation->seconds) : MISSING;
}

double allocation_idle_core_hours(const Allocation *allocation)
{
    double busy = allocation_cpu_efficiency(allocation) * allocation->cores;
    if (allocation->gpus > 0 && !(busy < LEAST_CORES_FOR_GPUS))
        return MISSING;
    return allocation_core_hours(allocation) * (1 - allocation_cpu_efficiency(allocation));
}

CoreUse allocation_core_use(Run *run, const Allocation *allocation)
{
    double efficiency = allocation_cpu_efficiency(allocation);
    double enough = tuning_threshold(run_tuning(run), "unused-cores.use");
    double busy = efficiency * allocation->cores;
    if (!known(allocation_idle_core_hours(allocation)))
        return CORES_UNKNOWN;
    if (allocation->gpus > 0)
        return CORES_DORMANT;
    if (efficiency >= enough)
        return CORES_BUSY;
    if (efficiency > 0.47 && efficiency < 0.505 && fmod(allocation->cores, 2) == 0)
        return CORES_HALF;
    return busy >= enough && busy < 1.05 ? CORES_SERIAL : CORES_IDLE;
}

static double cpu_efficiency(Run *run, const Source *source)
{
    if (!is_accounting(source))
        return MISSING;
    const Allocation *job = allocation_of(run);
    return known_or(allocation_overrun_cores(job) / job->cores, allocation_cpu_efficiency(job));
}

static double memory_efficiency(Run *run, const Source *source)
{
    const Allocation *allocation = is_accounting(source) ? allocation_of(run) : NULL;
    return allocation ? ratio(allocation->peak_bytes, allocation->memory_bytes) : MISSING;
}

static double nodes(Run *run, const Source *source)
{
    return is_accounting(source) ? allocation_of(run)->nodes : MISSING;
}

const MetricSpec allocation_metrics[] = {
    {.column = {"cores", "Cores", UNIT_COUNT,
                "The CPUs that the job was given. They may be hardware threads."},
     .sql = "SELECT " MEASURE_SQL("allocated_cores")},
    {.column = {"hosts", "Nodes", UNIT_COUNT, "The nodes that the job was given."},
     .compute = nodes},
    {.column = {"allocated_gpus", "GPUs", UNIT_COUNT, "The GPUs that the job was given."}},
    {.column = {"cpu_seconds", "CPU Time", UNIT_SECONDS,
                "User and system time, summed over all steps of the job."},
     .sql = "SELECT " MEASURE_SQL("job_cpu_seconds")},
    {.column = {"cpu_efficiency", "CPU Efficiency", UNIT_FRACTION,
                "The share of the allocated core time that the job used: CPU time / (cores x "
                "elapsed time).",
                .good = 0.8, .bad = 0.5},
     .compute = cpu_efficiency},
    {.column = {"allocated_bytes", "Memory Given", UNIT_BYTES,
                "The memory that the job was given, on all its nodes."}},
    {.column = {"memory_bytes", "Total Memory", UNIT_BYTES,
                "The sampled peaks of the tasks, summed over the steps that ran at one time."},
     .sql = "SELECT " MEASURE_SQL("peak_memory_bytes")},
    {.column = {"memory_efficiency", "Memory Efficiency", UNIT_FRACTION,
                "The job's peak memory as a share of the memory that it was given."},
     .compute = memory_efficiency},
    {.column = {"time_limit_seconds", "Time Limit", UNIT_DURATION,
                "The elapsed time that the job asked for."}},
    {.column = {NULL}},
};
