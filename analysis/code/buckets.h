/*
 * These tables show whether the time is in a few hot places or spread thin. They sort functions and
 * loops into buckets by coverage, paths or iterations, and give each bucket's count and coverage.
 */
#ifndef ANALYSIS_CODE_BUCKETS_H
#define ANALYSIS_CODE_BUCKETS_H

#include "analysis/table.h"

extern const TableSpec function_profile_table, loop_profile_table, innermost_loop_profile_table;
extern const TableSpec path_profile_table, iteration_profile_table;

#endif
