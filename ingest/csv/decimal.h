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

#endif
