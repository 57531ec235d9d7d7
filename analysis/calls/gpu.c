#include "analysis/calls/gpu.h"

#include "analysis/run_store.h"
#include "analysis/time/length.h"

#define HAS(kind) "gpu_activity WHERE kind = '" kind "'"
#define OF_KIND(kind) " FROM gpu_activity WHERE source = ?1 AND kind = '" kind "'"
#define ROWS(kind, more)                                                                  \
    "SELECT name, calls, seconds, percent, seconds / calls, median_seconds, min_seconds," \
    " max_seconds, deviation_seconds" more                                                \
    OF_KIND(kind) " ORDER BY seconds DESC, bytes DESC, id"

/* clang-format off */
#define TIMES(count, share_help)                                                                   \
    {"calls", count, UNIT_COUNT, NULL, FOLD_SUM},                                                  \
    {"seconds", "Total time", UNIT_DURATION,                                                       \
     "Summed over all launches or calls. They may overlap, so this is not elapsed time.", FOLD_SUM},          \
    {"percent", "Share", UNIT_PERCENT, share_help, FOLD_SUM},                                      \
    {"mean_seconds", "Mean", UNIT_DURATION, "The mean duration. One slow launch or call, often the first, can raise it."},\
    {"median_seconds", "Median", UNIT_DURATION, "Half of the launches or calls were shorter than this."},            \
    {"min_seconds", "Shortest", UNIT_DURATION, NULL, FOLD_MIN},                                    \
    {"max_seconds", "Longest", UNIT_DURATION, NULL, FOLD_MAX},                                     \
    {"deviation_seconds", "Deviation", UNIT_DURATION, "The standard deviation."}
/* clang-format on */

const TableSpec gpu_kernels_table = {
    .name = "gpu_kernels",
    .help = "time by GPU kernel",
    .columns =
        (const Column[]){
            {"name", "Kernel", UNIT_CODE},
            TIMES("Launches", "Its share of the time in all kernels, not of the run."),
            {NULL},
        },
    .needs = HAS("kernel"),
    .sql = ROWS("kernel", ""),
};

const TableSpec gpu_copies_table = {
    .name = "gpu_copies",
    .help = "time and volume by kind of copy to, from or on a GPU",
    .columns =
        (const Column[]){
            {"name", "Operation", UNIT_TEXT},
            TIMES("Count", "Its share of the time in all copies, not of the run."),
            {"role", "Direction", UNIT_TEXT},
            {"bytes", "Volume", UNIT_BYTES, NULL, FOLD_SUM},
            {"mean_bytes", "Mean size", UNIT_BYTES},
            {"median_bytes", "Median size", UNIT_BYTES},
            {"bytes_per_second", "Per second", UNIT_BYTES, "The volume divided by the total time."},
            {NULL},
        },
    .needs = HAS("copy"),
    .sql = ROWS("copy", ", role, bytes, bytes / calls, median_bytes, bytes / seconds"),
};

const TableSpec gpu_calls_table = {
    .name = "gpu_calls",
    .help = "the host's time by call into a GPU's runtime",
    .columns =
        (const Column[]){
            {"name", "Call", UNIT_CODE},
            TIMES("Calls", "Its share of the time in all such calls, not of the run."),
            {"role", "Role", UNIT_TEXT,
             "The time of an inner call is also in the one that made it."},
            {"bytes", "Volume", UNIT_BYTES, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = HAS("call"),
    .sql = ROWS("call", ", role, bytes"),
};

const TableSpec gpu_ranges_table = {
    .name = "gpu_ranges",
    .help = "time by range that the program marked with NVTX or ROCTx",
    .columns =
        (const Column[]){
            {"name", "Range", UNIT_CODE},
            TIMES("Instances", "Of the sum of all ranges, in which nested ones count again."),
            {"device_seconds", "On the GPU", UNIT_DURATION,
             "From the first to the last GPU operation that the range launched, summed.", FOLD_SUM},
            {NULL},
        },
    .needs = HAS("range"),
    .sql = ROWS("range", ", device_seconds"),
};

double gpu_role_seconds(const Table *table, const char *roles)
{
    double seconds = known(table_sum(table, "seconds")) ? 0 : MISSING;
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *role = table_text(table, row, "role");
        if (matches_any(role ? role : "other", roles))
            seconds += known_or(table_number(table, row, "seconds"), 0);
    }
    return seconds;
}

double gpu_usual_seconds(const Table *table, size_t row)
{
    return known_or(table_number(table, row, "median_seconds"),
                    table_number(table, row, "mean_seconds"));
}

double gpu_processes(Run *run, const Source *source)
{
    return known_or(source_measure(run, source, MEASURE_GPU_PROCESSES), 1);
}

/* This figure combines two sources, because a GPU summary has no elapsed time of its own. */
static double busy_percent(Run *run, const Source *source)
{
    const Table *kernels = table_of(run, &gpu_kernels_table, 0);
    if (source != kernels->source || source_flag(run, source, MEASURE_GPU_IS_PARTIAL) ||
        source_flag(run, source, MEASURE_GPU_LACKS_GRAPH_KERNELS))
        return MISSING;
    double seconds = table_sum(kernels, "seconds") / gpu_processes(run, source);
    double percent = 100 * ratio(seconds, run_elapsed(run));
    /* Above 100 %, several GPUs or streams ran at once, so the figure says nothing. */
    return percent <= 100 ? percent : MISSING;
}

const MetricSpec gpu_metrics[] = {
    {{"gpu_kernel_seconds", "Time in kernels", UNIT_SECONDS,
      "Summed over all launches, streams and GPUs. Kernels may overlap, so this is not elapsed "
      "time."},
     "SELECT sum(seconds)" OF_KIND("kernel")},
    {{"gpu_launches", "Kernel launches", UNIT_COUNT, "The kernels that ran, on all GPUs."},
     "SELECT sum(calls + 0.0)" OF_KIND("kernel")},
    {{"gpu_copy_seconds", "Time in copies", UNIT_SECONDS,
      "Summed over all copies and fills, which may overlap kernels and each other."},
     "SELECT sum(seconds)" OF_KIND("copy")},
    {{"gpu_copy_bytes", "Copied", UNIT_BYTES, "The volume of all copies and fills."},
     "SELECT sum(bytes)" OF_KIND("copy")},
    {{"gpu_call_seconds", "Time in GPU calls", UNIT_SECONDS,
      "The host's time in the GPU's runtime, summed over all threads."},
     "SELECT sum(seconds)" OF_KIND("call") " AND role IS NOT 'inner'"},
    {{"gpu_busy_percent", "GPU in kernels, at most", UNIT_PERCENT,
      "A process's time in kernels over the elapsed time. If kernels overlapped, or ran on several "
      "GPUs, each GPU was busy for less."},
     .compute = busy_percent},
    {{NULL}},
};

const Source *gpu_source(Run *run)
{
    return run_source(run, "gpu_activity");
}
