/* Paragraphs and tables for a terminal. Widths count characters of valid UTF-8. */
#ifndef BASE_LAYOUT_H
#define BASE_LAYOUT_H

#include "base/list.h"
#include "base/text.h"

enum { LAYOUT_GAP = 2 }; /* between columns */

typedef struct {
    const char *first, *others; /* what the first line, and each further one, starts with */
    size_t width;
} Margins;

/* Adds the words as lines that fit. A number keeps its unit, and too long a word is broken. */
void layout_fill(Text *result, const char *words, Margins margins);

/* Widens each column to hold its cell of this row. */
void layout_measure(size_t *widths, Strings cells);

/* Adds a row as a line without trailing blanks. `sides` has an l or an r for each column. */
void layout_row(Text *result, Strings cells, const size_t *widths, const char *sides);

#endif
