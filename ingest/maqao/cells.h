/*
 * Reads the figures in a table's cells, in whichever unit they are given. A failure is recorded in
 * the Csv.
 */
#ifndef INGEST_MAQAO_CELLS_H
#define INGEST_MAQAO_CELLS_H

#include "ingest/csv/csv.h"

/* "MPI (ms)", "MPI [%]" or "mpi_percent", taken apart. */
typedef struct {
    Span name;
    bool is_percent;
    double seconds; /* in one of its units; missing if that is no unit of time */
} HeadingUnit;

HeadingUnit heading_unit(const char *heading);

/* Lets a column in any unit of time be found as if it were in seconds. */
void alias_time_headings(Csv *csv);

/* A number that cannot be negative, and may end in "x". */
double table_amount(Csv *csv, size_t column);

/* One that cannot pass 100 either. */
double table_percent(Csv *csv, size_t column);

/* A time in the unit of its cell or else its heading, with or without its thread: "1.25 [4711]". */
double table_seconds(Csv *csv, size_t column);

/* The amount in "Loop 56" or "Rank 3", and in "43 - 34" with its best case. */
double table_first_number(Csv *csv, size_t column);

#endif
