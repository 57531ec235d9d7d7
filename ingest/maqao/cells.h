/*
 * Reads the figures in a table's cells, in whichever unit they are given. A failure is recorded in
 * the Csv.
 */
#ifndef INGEST_MAQAO_CELLS_H
#define INGEST_MAQAO_CELLS_H

#include "ingest/csv/csv.h"

/* The parts of a heading such as "MPI (ms)", "MPI [%]" or "mpi_percent". */
typedef struct {
    Span name;
    bool is_percent;
    double seconds; /* the size of the unit; MISSING if it is not a unit of time */
} HeadingUnit;

HeadingUnit heading_unit(const char *heading);

/* Adds an alias in seconds for each column of times, so that "Time (s)" also finds "Time (ms)". */
void alias_time_headings(Csv *csv);

/* Reads a number that must not be negative. It may end in "x", as a speedup does. */
double table_amount(Csv *csv, size_t column);

/* Reads a percentage, which must be from 0 to 100. */
double table_percent(Csv *csv, size_t column);

/*
 * Reads a time and converts it to seconds. The unit comes from the cell, or else from the heading.
 * A thread id after it, as in "1.25 [4711]", is ignored.
 */
double table_seconds(Csv *csv, size_t column);

/*
 * Reads the number in "Loop 56" or "Rank 3", or the first of "43 - 34", whose second is a best
 * case.
 */
double table_first_number(Csv *csv, size_t column);

#endif
