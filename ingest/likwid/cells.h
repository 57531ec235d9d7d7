/* Splits a line of LIKWID's output into cells, whether it is a row of text or of CSV. */
#ifndef INGEST_LIKWID_CELLS_H
#define INGEST_LIKWID_CELLS_H

#include "base/list.h"

typedef LIST(Span) Cells;

/*
 * Splits the line into `cells`, which point into it. Blanks, quotes and the empty cells that pad a
 * row are dropped. The separator is "|" if the line starts with one, and otherwise the first comma,
 * semicolon or tab.
 */
void likwid_cells(Pool *pool, Cells *cells, Span line);

/* Whether the cell at that index exists and has that text, in any letter case. */
bool likwid_cell_is(const Cells *cells, size_t place, const char *text);

#endif
