/* The units of a table's figures, in its headings or in a row below them. */
#ifndef INGEST_CSV_UNITS_H
#define INGEST_CSV_UNITS_H

#include "ingest/csv/csv.h"

/* The seconds in a unit such as "ms" or "microseconds", and the bytes in "MiB"; else MISSING. */
double unit_seconds(Span unit);
double unit_bytes(Span unit);

/* Takes a unit of time off the end of "2 ms" or "time_us", and gives its seconds; else MISSING. */
double cut_time_unit(Span *text);

/* What stands in the first brackets of a heading. Its `at` is NULL if there are none. */
Span bracketed_unit(const char *heading);

/* Fails, naming the unit in that column's heading. */
void csv_refuse_unit(Csv *csv, size_t column, const char *choices);

#define TIME_UNITS "s, ms, us or ns"

/*
 * If the line is a row of units, as ",ms,%" is under "Function,Time,Coverage", adds its units of
 * time and percent to the headings, as "Time (ms)".
 * False, changing nothing, if it is not, or if it contradicts a heading's own unit.
 */
bool csv_add_units(CsvRow *headings, Span line, char separator);

#endif
