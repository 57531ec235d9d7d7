/*
 * Many runs, each reduced to one row. The rows hold all that is needed to list, total and follow
 * runs over time, so they can be kept and the runs themselves left unread.
 */
#ifndef ANALYSIS_HISTORY_RUN_INDEX_H
#define ANALYSIS_HISTORY_RUN_INDEX_H

#include "analysis/column.h"
#include "analysis/run.h"

/* The places of index_columns. */
typedef enum {
    INDEX_ID,
    INDEX_LABEL,
    INDEX_PROGRAM,
    INDEX_STARTED,
    INDEX_USER,
    INDEX_JOB,
    INDEX_COMMAND,
    INDEX_TAGS,
    INDEX_RANKS,
    INDEX_RANKS_DECLARED,
    INDEX_WORKERS,
    INDEX_SECONDS,
    INDEX_EFFICIENCY,
    INDEX_CORE_HOURS,
    INDEX_LOST,
    INDEX_VERDICT,
    INDEX_SERIES, /* equal for runs whose times can be held against each other */
    INDEX_FAMILY, /* the same, whatever their size */
    INDEX_STAMP,  /* the keeper's: what the row was made from */
    INDEX_TREND,  /* these three are set by run_index_judge() */
    INDEX_USUAL,
    INDEX_RATIO,
    INDEX_COLUMN_COUNT,
} IndexColumn;

extern const Column index_columns[];

typedef struct {
    Value cells[INDEX_COLUMN_COUNT];
} IndexRow;

/* Oldest first. */
typedef LIST(IndexRow *) RunIndex;
typedef LIST(RunIndex) RunIndexParts;

/* Its text is in the run's pool. */
IndexRow index_row_of_run(Run *run, const char *verdict);
IndexRow *index_row_copy(Pool *pool, const IndexRow *row);

static inline const char *index_row_text(const IndexRow *row, IndexColumn column)
{
    return row->cells[column].text;
}

static inline double index_row_number(const IndexRow *row, IndexColumn column)
{
    return row->cells[column].number;
}

bool index_row_is_slower(const IndexRow *row);

/* Holds each run against the earlier ones of its series, by the history gate. */
void run_index_judge(Pool *pool, RunIndex rows);

/* The parts that agree in a column; the one with the newest run first. */
RunIndexParts run_index_split(Pool *pool, RunIndex rows, IndexColumn column);

/* The sum of the known values; MISSING if there are none. */
double run_index_sum(RunIndex rows, IndexColumn column);

/* The share of the core-hours that was not lost, over the runs where that is known. */
double run_index_efficiency(RunIndex rows);

/* Up to `limit` runs that lost core-hours, the worst first. */
RunIndex run_index_most_wasteful(Pool *pool, RunIndex rows, size_t limit);

/* The newest runs of each size, from the family that has most sizes. Empty if none has two. */
RunIndex run_index_scaling_study(Pool *pool, RunIndex rows);

#endif
