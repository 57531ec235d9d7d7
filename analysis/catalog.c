#include "analysis/catalog.h"

#include "analysis/calls/call_sites.h"
#include "analysis/calls/calls.h"
#include "analysis/calls/gpu.h"
#include "analysis/calls/gpu_lengths.h"
#include "analysis/calls/traffic.h"
#include "analysis/code/attainable.h"
#include "analysis/code/buckets.h"
#include "analysis/code/call_tree_tables.h"
#include "analysis/code/functions.h"
#include "analysis/code/neighbours.h"
#include "analysis/code/objects.h"
#include "analysis/code/sampling.h"
#include "analysis/code/speedups.h"
#include "analysis/code/stacks.h"
#include "analysis/code/thread_functions.h"
#include "analysis/code/tiny_functions.h"
#include "analysis/counters/by_function.h"
#include "analysis/counters/counters.h"
#include "analysis/counters/group_metrics.h"
#include "analysis/counters/roofline.h"
#include "analysis/io/io_tables.h"
#include "analysis/time/allocation.h"
#include "analysis/time/balance.h"
#include "analysis/time/breakdown.h"
#include "analysis/time/hotspots.h"
#include "analysis/time/job.h"
#include "analysis/time/places.h"
#include "analysis/time/regions.h"
#include "analysis/time/thread_categories.h"
#include "analysis/time/usage.h"
#include "analysis/timeline/phases.h"

/* Each entry has a line of its own, so that adding one changes no other line. */
/* clang-format off */
const MetricSpec *const catalog_metrics[] = {
    job_metrics,
    account_metrics,
    balance_metrics,
    /* This precedes call_metrics, whose io_percent misses the I/O that only a file log has seen. */
    io_metrics,
    call_metrics,
    call_site_metrics,
    gpu_metrics,
    traffic_metrics,
    speedup_metrics,
    attainable_metrics,
    sampling_metrics,
    counter_metrics,
    phase_metrics,
    allocation_metrics,
    NULL,
};

const TableSpec *const catalog_tables[] = {
    &time_table,
    &workers_table,
    &ranks_table,
    &hosts_table,
    &usage_table,
    &sleep_calls_table,
    &categories_table,
    &thread_categories_table,
    &functions_table,
    &hotspots_table,
    &modules_table,
    &lines_table,
    &tiny_functions_table,
    &sampled_events_table,
    &folded_table,
    &top_down_table,
    &bottom_up_table,
    &callers_table,
    &callees_table,
    &thread_functions_table,
    &function_profile_table,
    &loops_table,
    &loop_paths_table,
    &loop_lines_table,
    &loop_instructions_table,
    &speedup_curves_table,
    &attainable_curves_table,
    &loop_profile_table,
    &innermost_loop_profile_table,
    &path_profile_table,
    &iteration_profile_table,
    &objects_table,
    &binaries_table,
    &libraries_table,
    &phases_table,
    &regions_table,
    &mpi_calls_table,
    &mpi_events_table,
    &call_sites_table,
    &io_calls_table,
    &io_events_table,
    &io_files_table,
    &io_file_systems_table,
    &io_interfaces_table,
    &io_request_sizes_table,
    &io_ranks_table,
    &other_calls_table,
    &gpu_kernels_table,
    &gpu_kernel_lengths_table,
    &gpu_copies_table,
    &gpu_calls_table,
    &gpu_ranges_table,
    &counters_table,
    &counter_trees_table,
    &counter_scopes_table,
    &region_rates_table,
    &group_metrics_table,
    &roofline_table,
    &function_counters_table,
    &counter_intervals_table,
    &traffic_table,
    &senders_table,
    &map_data_table,
    &map_adjacency_table,
    &map_calls_table,
    &properties_table,
    &tool_costs_table,
    NULL,
};
/* clang-format on */

const TableSpec *catalog_table(const char *name)
{
    const TableSpec *const *spec = catalog_tables;
    while (*spec && !same((*spec)->name, name))
        spec++;
    return *spec;
}
