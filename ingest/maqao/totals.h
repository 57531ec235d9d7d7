/* The rows that a spreadsheet adds to a table: its totals, means and extremes. */
#ifndef INGEST_MAQAO_TOTALS_H
#define INGEST_MAQAO_TOTALS_H

#include "base/number.h"

/* Whether a cell, which may be NULL, reads like "Sum", "Average:" or "node1 Total". */
bool names_summary(const char *cell);

/* What the rows so far add up to. Initialise it to zero. */
typedef struct {
    double sum, count;
    double part; /* the sum since the last summary row */
    bool follows_summary;
} Totals;

/*
 * Takes the next row of a table of functions, and returns whether it only summarises other rows. A
 * function may be called "sum" too, so such a name counts only if the value agrees.
 */
bool totals_take(Totals *totals, const char *name, double value);

#endif
