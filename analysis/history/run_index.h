/*
 * An index has one row for each run. A row holds all that the site needs to list runs, total them
 * and follow them over time, so it can cache the rows and leave unchanged runs unread.
 */
#ifndef ANALYSIS_HISTORY_RUN_INDEX_H
#define ANALYSIS_HISTORY_RUN_INDEX_H

#include "analysis/column.h"
#include "analysis/run.h"

/* The positions of the columns in index_columns and in a row. */
typedef enum {
    INDEX_ID,
    INDEX_LABEL,
    INDEX_PROGRAM,
    INDEX_STARTED,
    INDEX_USER,
    INDEX_ACCOUNT,
    INDEX_JOB,
    INDEX_STATE,
    INDEX_COMMAND,
    INDEX_TAGS,
    INDEX_RANKS,
    INDEX_RANKS_DECLARED,
    INDEX_WORKERS,
    INDEX_CORES,
    INDEX_SECONDS,
    INDEX_EFFICIENCY,
    INDEX_CORE_HOURS,
    INDEX_LOST,
    INDEX_CAUSE, /* the cause of most of the loss */
    INDEX_VERDICT,
    INDEX_INCOMPLETE, /* from run_incomplete_code(); NULL if the run is complete */

    /*
     * A key that is the same for runs with the same set-up, whose times can therefore be compared.
     * It is NULL for a job that has only accounting.
     */
    INDEX_SERIES,

    INDEX_FAMILY, /* runs that differ at most in size have the same family */
    INDEX_STAMP,  /* the caller sets this to a digest of what the row was made from */
    INDEX_TREND,  /* run_index_judge() sets this and the next two */
    INDEX_USUAL,
    INDEX_RATIO,
    INDEX_COLUMN_COUNT,
} IndexColumn;

extern const Column index_columns[];

typedef struct {
    Value cells[INDEX_COLUMN_COUNT];

    /* The site sets these for most of the jobs that have only accounting. */
    bool lacks_page, lacks_program_page;
} IndexRow;

/* The rows are ordered oldest first. */
typedef LIST(IndexRow *) RunIndex;
typedef LIST(RunIndex) RunIndexParts;

/* The row points to `verdict`, which the caller keeps. Its other text is in the run's pool. */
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

/*
 * Tells whether the run has a profile. A run that has only accounting is in no series and has no
 * history, because jobs with the same name need not do the same work.
 */
static inline bool index_row_is_profiled(const IndexRow *row)
{
    return index_row_text(row, INDEX_SERIES) != NULL;
}

bool index_row_is_slower(const IndexRow *row);

static inline bool index_row_is_complete(const IndexRow *row)
{
    return !index_row_text(row, INDEX_INCOMPLETE);
}

/* Applies the history gate to each complete run, against the earlier runs of its series. */
void run_index_judge(Pool *pool, RunIndex rows);

/* Groups the rows by their value in a column. The group with the newest run comes first. */
RunIndexParts run_index_split(Pool *pool, RunIndex rows, IndexColumn column);

/*
 * Returns the same groups, ordered by their sums of the column `by`, the largest first. Groups with
 * an unknown sum come last.
 */
RunIndexParts run_index_ranked(Pool *pool, RunIndex rows, IndexColumn column, IndexColumn by);

/* Returns the sum of a column's known values, or MISSING if there are none. */
double run_index_sum(RunIndex rows, IndexColumn column);

/* Returns the share of the core-hours that was not lost, over the runs for which that is known. */
double run_index_efficiency(RunIndex rows);

/* Returns up to `limit` runs that lost core-hours, the worst first. */
RunIndex run_index_most_wasteful(Pool *pool, RunIndex rows, size_t limit);

/*
 * Returns the newest runs of each size, from the family that has most sizes. The result is empty if
 * no family has two sizes.
 */
RunIndex run_index_scaling_study(Pool *pool, RunIndex rows);

#endif
