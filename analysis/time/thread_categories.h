/* The table of each sampled thread's time by category. */
#ifndef ANALYSIS_TIME_THREAD_CATEGORIES_H
#define ANALYSIS_TIME_THREAD_CATEGORIES_H

#include "analysis/table.h"

extern const TableSpec thread_categories_table;

#endif
