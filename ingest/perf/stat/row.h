/*
 * One line of `perf stat`, in any of its three forms and in any locale. A row points into its line.
 * perf's CSV has no quoting and its JSON is often invalid, so neither goes through a library.
 */
#ifndef INGEST_PERF_STAT_ROW_H
#define INGEST_PERF_STAT_ROW_H

#include "ingest/csv/decimal.h"

#define STAT_TITLE "Performance counter stats for"
#define STAT_START "# started on "

typedef struct {
    double time;    /* the end of its interval */
    Span scope;     /* a thread, CPU, core or socket */
    Span event;     /* empty on a line that only adds a metric */
    Span qualifier; /* a cgroup, or the PMU that is printed after the event */
    Span group_pmu; /* the kind of core in a group's title, as in "TopdownL1 (cpu_core)" */
    Span unit;
    double value;
    const char *state; /* why there is no value */
    double running_percent, variation_percent;
    double metric; /* perf's own, beside the count */
    Span metric_unit;
    bool is_group_title; /* of the metrics that follow; it may have the first of them */
    bool is_typical;     /* as only perf would print it */
    bool is_closed;      /* something follows the event, so its name cannot have been cut */
} StatRow;

#define EMPTY_ROW                                                     \
    ((StatRow){MISSING, .value = MISSING, .running_percent = MISSING, \
               .variation_percent = MISSING, .metric = MISSING})

typedef enum { FORM_NONE, FORM_TEXT, FORM_CSV, FORM_JSON } StatForm;

/* FORM_NONE if the line holds no count, no metric and no title of metrics. */
StatForm row_parse(Span line, StatRow *row);

/*
 * The form of a line that only perf would print, else FORM_NONE. Text counts only with the time
 * stamp of -I, since any log has lines like "3 ok".
 */
StatForm row_proves_form(Span line);

/* Whether a line that is no row has the shape of one. */
bool row_seems_damaged(Span line);

/* The rest is for the files of the three forms. */
bool row_from_text(Span line, StatRow *row);
bool row_from_csv(Span line, StatRow *row);
bool row_from_json(Span line, StatRow *row);

/* "not counted" or "not supported" if the text starts with that in angle brackets; else NULL. */
const char *row_state(Span text);

/* Whether it is the time stamp of an interval. */
bool row_is_time(Span text);

bool row_is_unit(Span word);

/* If the text is the title of a group of metrics, notes that in the row. */
bool row_take_group_title(StatRow *row, Span text);

/* Whether it names a thread or a CPU; and whether it names a core, die, cache, socket or node. */
bool row_is_single_scope(Span text);
bool row_is_group_scope(Span text);

/* Whether it names any of those but a thread. JSON gives a CPU as its bare number. */
bool row_is_cpu_scope(Span text);

#endif
