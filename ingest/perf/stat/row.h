/*
 * Parses one line of `perf stat`, in any of its three forms and in any locale. A row points into
 * its line. perf's CSV has no quoting and its JSON is often invalid, so no library can parse them.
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
    double metric; /* the metric that perf prints beside the count */
    Span metric_unit;
    bool is_group_title; /* the title of the metrics that follow; may include the first */
    bool is_typical;     /* the row is formatted exactly as perf does it */
    bool is_closed;      /* something follows the event, so its name cannot have been cut */
} StatRow;

#define EMPTY_ROW                                                     \
    ((StatRow){MISSING, .value = MISSING, .running_percent = MISSING, \
               .variation_percent = MISSING, .metric = MISSING})

typedef enum { FORM_NONE, FORM_TEXT, FORM_CSV, FORM_JSON } StatForm;

/*
 * Parses a line and returns its form, or FORM_NONE if it has no count, metric or title of metrics.
 */
StatForm row_parse(Span line, StatRow *row);

/*
 * Returns the form of a line that only perf would print, and otherwise FORM_NONE. The text form
 * counts only with the time stamp of -I, since any log has lines like "3 ok".
 */
StatForm row_proves_form(Span line);

/* Whether a line that could not be parsed still has the shape of a row. */
bool row_seems_damaged(Span line);

/* The rest of this header is for text.c, csv.c and json.c. */
bool row_from_text(Span line, StatRow *row);
bool row_from_csv(Span line, StatRow *row);
bool row_from_json(Span line, StatRow *row);

/*
 * Returns "not counted" or "not supported" if the text starts with that in angle brackets, or NULL.
 */
const char *row_state(Span text);

/* Whether the text is the time stamp of an interval. */
bool row_is_time(Span text);

bool row_is_unit(Span word);

/* If the text is the title of a group of metrics, notes that in the row. */
bool row_take_group_title(StatRow *row, Span text);

/* A single scope is a thread or a CPU. A group scope is a core, die, cache, socket or node. */
bool row_is_single_scope(Span text);
bool row_is_group_scope(Span text);

/* Whether the text names any scope except a thread. JSON gives a CPU as a bare number. */
bool row_is_cpu_scope(Span text);

#endif
