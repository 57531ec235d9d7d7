/*
 * Adds up the rows of `perf stat` and writes them as one source. A source is one execution, one
 * execution for each rank, or several merged executions. In the last case, a counter is the mean
 * over the executions that counted it. The writer's pool owns a tally, and its memory use does not
 * grow with the number of intervals.
 */
#ifndef INGEST_PERF_STAT_TALLY_H
#define INGEST_PERF_STAT_TALLY_H

#include "ingest/perf/stat/row.h"
#include "store/write/writer.h"

typedef struct Tally Tally;

/* The facts from an execution's title and closing lines. */
typedef struct {
    double wall, user, system, repetitions;
    bool is_system_wide;
    bool has_target; /* a title says what was counted, so that need not be guessed */
} Execution;

Tally *tally_new(Writer *writer);

/* Begins an execution. `rank` is MISSING for the whole program; ranks may come in any order. */
void tally_begin(Tally *tally, double rank);

/*
 * Adds a row. An event that is counted twice at the same time, as in two groups, is added only
 * once.
 */
void tally_add(Tally *tally, const StatRow *row);

/* Ends an execution. If it gives no wall time, that is derived from its rows where possible. */
void tally_end(Tally *tally, Execution execution);

void tally_finish(Tally *tally);

#endif
