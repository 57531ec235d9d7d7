/* The job as a whole: its size, time and memory, its hosts, and what its tools said of it. */
#ifndef ANALYSIS_TIME_JOB_H
#define ANALYSIS_TIME_JOB_H

#include "analysis/metric.h"
#include "analysis/table.h"

/* Two specs share this column, because a tool may give the figure itself or the counters for it. */
/* clang-format off */
#define GFLOPS_COLUMN {"gflops_per_second", "Total gflop/s", UNIT_NUMBER, \
    "Billions of floating-point operations per second, summed over all ranks. Only the kinds that were counted are included."}
/* clang-format on */

extern const MetricSpec job_metrics[];
extern const TableSpec hosts_table, properties_table, tool_costs_table;

/*
 * Returns the command that started the program, without a launcher. It is NULL unless it is safe to
 * paste into a shell.
 */
const char *program_command(Run *run);

/* Tells whether any of the run's sources holds that rank. */
bool run_has_rank(Run *run, int64_t rank);

#endif
