/* The metrics and tables of a run's files, from analysis/io/io_log.h. */
#ifndef ANALYSIS_IO_IO_TABLES_H
#define ANALYSIS_IO_IO_TABLES_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec io_metrics[];

extern const TableSpec io_files_table, io_file_systems_table, io_interfaces_table,
    io_request_sizes_table, io_ranks_table;

/* Tells whether the log misses some I/O, so that the totals of these tables are lower bounds. */
bool io_is_partial(Run *run);

/*
 * Returns the bytes that only MPI-IO's records show, because the log lost those of POSIX. The
 * metrics of bytes leave them out, but the table of files has them.
 */
double io_bytes_without_posix(Run *run);

/* Returns the metric's value, with those bytes added if it counts bytes read or written. */
double io_shown_total(Run *run, MetricKey key);

#endif
