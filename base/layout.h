/* Paragraphs and tables for a terminal. Widths count characters of valid UTF-8. */
#ifndef BASE_LAYOUT_H
#define BASE_LAYOUT_H

#include "base/list.h"
#include "base/text.h"

enum { LAYOUT_GAP = 2 }; /* between columns */

typedef struct {
    const char *first, *others; /* the prefixes of the first line and of all later lines */
    size_t width;
} Margins;

/*
 * Appends the words, wrapped to the width. A number stays on the same line as its unit, and a word
 * that is longer than a line is broken.
 */
void layout_fill(Text *result, const char *words, Margins margins);

/* Widens each column to hold its cell of this row. */
void layout_measure(size_t *widths, Strings cells);

/*
 * Appends one row of a table, without trailing spaces. `sides` gives each column's alignment as the
 * letter l or r.
 */
void layout_row(Text *result, Strings cells, const size_t *widths, const char *sides);

#endif
