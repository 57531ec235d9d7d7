/* The row of units that people put below a heading: ",ms,%" under "Function,Time,Coverage". */
#ifndef INGEST_CSV_UNITS_H
#define INGEST_CSV_UNITS_H

#include "ingest/csv/csv.h"

/*
 * If the line is such a row, adds its units of time and percent to the headings, as "Time (ms)".
 * False, changing nothing, if it is not, or if it contradicts a heading's own unit.
 */
bool csv_add_units(CsvRow *headings, Span line, char separator);

#endif
