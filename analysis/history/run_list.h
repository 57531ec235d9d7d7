/*
 * The list that `hpcbrief runs` prints, and that a report of too many runs shows. It only names
 * the runs, so a row needs no findings. The site's rows, which judge them, are in run_index.h.
 */
#ifndef ANALYSIS_HISTORY_RUN_LIST_H
#define ANALYSIS_HISTORY_RUN_LIST_H

#include "analysis/column.h"
#include "analysis/run.h"

extern const Column run_list_columns[];

/* Returns a value for each of those columns. The run owns them. */
const Value *run_list_row(Run *run);

#endif
