/* Numbers as people write them: "1,234.5", "1.234,5", "1 234,5", "12,5 %". */
#ifndef INGEST_CSV_DECIMAL_H
#define INGEST_CSV_DECIMAL_H

#include "base/number.h"

/* Returns the only decimal mark with which the text is a number, or 0 if both or neither work. */
char decimal_mark_of(Span text);

/* Whether the text means different numbers with a decimal point and with a decimal comma. */
bool decimal_is_ambiguous(Span text);

/*
 * Parses a number, or returns MISSING. `mark` decides ambiguous text such as "1,234". If `mark` is
 * 0, an ambiguous point is a decimal point, and an ambiguous comma gives MISSING.
 */
double decimal_parse(Span text, char mark);

/*
 * Parses an unsigned number without digit groups, whose decimal mark is a point or a comma. Any
 * other text gives MISSING.
 */
double decimal_parse_ungrouped(Span text);

/*
 * Consumes a number that a tool printed in an unknown locale, up to white space or the end of the
 * text. The tool must never print three or four decimals, because those are read as the last digit
 * group of an integer (some Asian locales group by four). If there is no number, returns MISSING
 * and consumes nothing.
 */
double decimal_take_count(Span *text);

#endif
