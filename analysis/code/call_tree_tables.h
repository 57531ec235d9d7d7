/* The whole call trees of a run as tables. Each row is followed by the rows below it. */
#ifndef ANALYSIS_CODE_CALL_TREE_TABLES_H
#define ANALYSIS_CODE_CALL_TREE_TABLES_H

#include "analysis/table.h"

/* The columns of the bottom-up table are the first ones of the top-down table. */
extern const TableSpec top_down_table, bottom_up_table;

#endif
