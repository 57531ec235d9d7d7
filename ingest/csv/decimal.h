/* Numbers as people write them: "1,234.5", "1.234,5", "1 234,5", "12,5 %". */
#ifndef INGEST_CSV_DECIMAL_H
#define INGEST_CSV_DECIMAL_H

#include "base/number.h"

/* The decimal mark that this text can only be read with; 0 if both would do, or neither. */
char decimal_mark_of(Span text);

/* Whether it is one number with a decimal point and another with a decimal comma. */
bool decimal_is_ambiguous(Span text);

/*
 * The number, or MISSING. `mark` decides between two readings, as of "1,234". Where it is 0 a
 * point marks decimals, and such a comma gives MISSING.
 */
double decimal_parse(Span text, char mark);

/* A number without a sign or groups, whose decimal mark is a point or a comma; else MISSING. */
double decimal_parse_ungrouped(Span text);

/*
 * Takes a number off the text, up to a blank or the end, as a tool prints it in any locale. The
 * tool must never print three or four decimals, since those are read as the last group of a whole
 * number (four digits in some of Asia). MISSING takes nothing.
 */
double decimal_take_count(Span *text);

#endif
