/* Parses the heading and the rows of `perf report`. Results point into the line. */
#ifndef INGEST_PERF_REPORT_ROW_H
#define INGEST_PERF_REPORT_ROW_H

#include "store/write/samples/samples.h"

typedef enum {
    /* These hold a number for each event of a group. */
    FIELD_SELF,
    FIELD_CHILDREN,
    FIELD_SAMPLES,
    FIELD_PERIOD,

    FIELD_COMMAND,
    FIELD_THREAD,
    FIELD_OBJECT,
    FIELD_SYMBOL,
    FIELD_OTHER
} ReportField;

enum { REPORT_FIELD_LIMIT = 16 };

typedef struct {
    ReportField fields[REPORT_FIELD_LIMIT];
    size_t count;
    char separator;       /* from perf's -t; if 0, two spaces separate the cells */
    bool counts_branches; /* its rows are taken branches, after perf record -b */
    size_t events, event; /* the events in each row, and the index of the one to read */
} ReportLayout;

typedef struct {
    double numbers[FIELD_PERIOD + 1]; /* by field; missing where there is no such column */
    double tid;
    Span command;
    Frame frame;
} ReportRow;

bool layout_has_field(const ReportLayout *layout, ReportField field);

/* If the line is a heading, sets the layout's fields from it and returns true. */
bool parse_report_heading(Span line, ReportLayout *layout);

/* Guesses the layout's fields from a row, for text that was copied without its heading. */
bool guess_report_layout(Span line, ReportLayout *layout);

/* Parses a row. Returns false for any other line, such as the call graphs between the rows. */
bool parse_report_row(Span line, const ReportLayout *layout, ReportRow *row);

#endif
