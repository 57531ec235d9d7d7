/* The tables of a comparison, for both JSON and pages. The pool owns the rows. */
#ifndef ANALYSIS_COMPARE_COMPARISON_ROWS_H
#define ANALYSIS_COMPARE_COMPARISON_ROWS_H

#include "analysis/compare/comparison.h"

extern const Column side_columns[], change_columns[], size_columns[];

Values side_row(Pool *pool, const ComparedSide *side);
Values change_row(Pool *pool, const ComparedSide *side, const Change *change);
Values size_row(Pool *pool, const Size *size);

#endif
