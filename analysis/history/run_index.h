/*
 * Many runs, each reduced to one row. The rows hold all that is needed to list, total and follow
 * runs over time, so they can be kept and the runs themselves left unread.
 */
#ifndef ANALYSIS_HISTORY_RUN_INDEX_H
#define ANALYSIS_HISTORY_RUN_INDEX_H

#include "analysis/column.h"
#include "analysis/run.h"

/* The places of entry_columns. */
typedef enum {
    ENTRY_ID,
    ENTRY_LABEL,
    ENTRY_PROGRAM,
    ENTRY_STARTED,
    ENTRY_USER,
    ENTRY_JOB,
    ENTRY_COMMAND,
    ENTRY_TAGS,
    ENTRY_RANKS,
    ENTRY_RANKS_DECLARED,
    ENTRY_WORKERS,
    ENTRY_SECONDS,
    ENTRY_EFFICIENCY,
    ENTRY_CORE_HOURS,
    ENTRY_LOST,
    ENTRY_VERDICT,
    ENTRY_SERIES, /* equal for runs whose times can be held against each other */
    ENTRY_FAMILY, /* the same, whatever their size */
    ENTRY_STAMP,  /* the keeper's: what the row was made from */
    ENTRY_TREND,  /* these three are set by run_index_judge() */
    ENTRY_USUAL,
    ENTRY_RATIO,
    ENTRY_WIDTH,
} EntryField;

extern const Column entry_columns[];

typedef struct {
    Value cells[ENTRY_WIDTH];
} Entry;

/* Oldest first. */
typedef LIST(Entry *) RunIndex;
typedef LIST(RunIndex) RunIndexs;

/* Its text is in the run's pool. */
Entry entry_of_run(Run *run, const char *verdict);
Entry *entry_copy(Pool *pool, const Entry *entry);

static inline const char *entry_text(const Entry *entry, EntryField field)
{
    return entry->cells[field].text;
}

static inline double entry_number(const Entry *entry, EntryField field)
{
    return entry->cells[field].number;
}

bool entry_is_slower(const Entry *entry);

/* Holds each run against the earlier ones of its series, by the history gate. */
void run_index_judge(Pool *pool, RunIndex roster);

/* The parts that agree in a field; the one with the newest run first. */
RunIndexs run_index_split(Pool *pool, RunIndex roster, EntryField field);

/* The sum of the known values; MISSING if there are none. */
double run_index_sum(RunIndex roster, EntryField field);

/* The share of the core-hours that was not lost, over the runs where that is known. */
double run_index_efficiency(RunIndex roster);

/* Up to `limit` runs that lost core-hours, the worst first. */
RunIndex run_index_most_wasteful(Pool *pool, RunIndex roster, size_t limit);

/* The newest runs of each size, from the family that has most sizes. Empty if none has two. */
RunIndex run_index_scaling_study(Pool *pool, RunIndex roster);

#endif
