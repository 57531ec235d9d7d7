/* The units of a table's figures, in its headings or in a row below them. */
#ifndef INGEST_CSV_UNITS_H
#define INGEST_CSV_UNITS_H

#include "ingest/csv/csv.h"

/*
 * These return the size of a unit such as "ms" in seconds, or "MiB" in bytes. An unknown unit gives
 * MISSING.
 */
double unit_seconds(Span unit);
double unit_bytes(Span unit);

/*
 * Cuts a unit of time off the end of text such as "2 ms" or "time_us", and returns its size in
 * seconds. Returns MISSING if there is no unit.
 */
double cut_time_unit(Span *text);

/* Returns the text in the first brackets of a heading. Its `at` is NULL if there are none. */
Span bracketed_unit(const char *heading);

/* Fails, naming the unit in that column's heading. */
void csv_refuse_unit(Csv *csv, size_t column, const char *choices);

#define TIME_UNITS "s, ms, us or ns"

/*
 * If the line is a row of units, such as ",ms,%" under "Function,Time,Coverage", appends its units
 * of time and percent to the headings, giving "Time (ms)". Returns false and changes nothing if the
 * line is not such a row, or if it contradicts a heading's own unit.
 */
bool csv_add_units(CsvRow *headings, Span line, char separator);

#endif
