/*
 * Adds up the rows of `perf stat` and writes them as one source. A source is one execution, or one
 * for each rank, or several that are merged: then a counter is the mean of those that counted it.
 * A tally lives in the writer's pool. Its memory does not grow with the intervals.
 */
#ifndef INGEST_PERF_STAT_TALLY_H
#define INGEST_PERF_STAT_TALLY_H

#include "ingest/perf/stat/row.h"
#include "store/write/writer.h"

typedef struct Tally Tally;

/* What an execution says of itself. */
typedef struct {
    double wall, user, system, repetitions;
    bool is_system_wide;
    bool has_target; /* a title says what was counted, so that need not be guessed */
} Execution;

Tally *tally_new(Writer *writer);

/* Begins an execution. `rank` is MISSING for the whole program; ranks may come in any order. */
void tally_begin(Tally *tally, double rank);

/* An event that is counted twice at once, as in two groups, is taken once. */
void tally_add(Tally *tally, const StatRow *row);

/* Where the execution gives no wall time, its rows may. */
void tally_end(Tally *tally, Execution execution);

void tally_finish(Tally *tally);

#endif
