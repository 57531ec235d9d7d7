/* Splits a line of LIKWID's output into cells, whether it is a row of text or of CSV. */
#ifndef INGEST_LIKWID_CELLS_H
#define INGEST_LIKWID_CELLS_H

#include "base/list.h"

typedef LIST(Span) Cells;

/*
 * Refills `cells` with views of the line, without blanks, quotes and the empty cells that pad a
 * row. The separator is "|" after a leading one, and else the first comma, semicolon or tab.
 */
void likwid_cells(Pool *pool, Cells *cells, Span line);

/* Whether there is a cell at that place, with that text in any letter case. */
bool likwid_cell_is(const Cells *cells, size_t place, const char *text);

#endif
