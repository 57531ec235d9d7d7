/* What the tables of functions and of loops share: their times, and the thread of each row. */
#ifndef INGEST_MAQAO_SHEET_H
#define INGEST_MAQAO_SHEET_H

#include "ingest/maqao/tables.h"

#define NAME_HEADINGS "function_name|Source Function|Function|Symbol|Name|Routine"
#define PERCENT_HEADINGS                                                                      \
    "time_p|self_percent|Coverage (%)|Coverage (% app. time)|Coverage|Coverage run_0 (%)|"    \
    "Exclusive Coverage (%)|Exclusive Coverage run_0 (%)|Time Average (%)|Time (%)|Self (%)|" \
    "Percent|% Time"
#define SECONDS_HEADINGS                                                                      \
    "time_s|self_seconds|Time w.r.t. Wall Time (s)|Time w.r.t. Wall Time run_0 (s)|"          \
    "Exclusive Time w.r.t. Wall Time (s)|Exclusive Time w.r.t. Wall Time run_0 (s)|Self (s)|" \
    "Self Time (s)|Self Time|Self (ms)|Self Time (ms)|Exclusive Time (s)|Exclusive "          \
    "Time|" TIME_HEADINGS "|CPU Time (s)|CPU Time"
#define MAX_HEADINGS                                                       \
    "time_s_max|max_seconds|Time Max (s)|Time Max (s) [TID]|Max Time (s)|" \
    "Max Time Over Threads (s)|Max Time Over Threads run_0 (s)|"           \
    "Max Exclusive Time Over Threads (s)|Max Exclusive Time Over Threads run_0 (s)"
/*
 * A table with times in these unsupported units is still recognised, so that the error can name the
 * unit.
 */
#define FOREIGN_TIME_HEADINGS \
    "Time (min)|Time (minutes)|Time (h)|Time (hours)|Time (cycles)|Time (ticks)|Time (ps)"
#define TIMED                                                                       \
    "inc_time_p|exc_time_p|" PERCENT_HEADINGS "|" SECONDS_HEADINGS "|" MAX_HEADINGS \
    "|" FOREIGN_TIME_HEADINGS

typedef struct {
    Profile *profile;
    Csv *csv;
    Codes *codes;
    size_t module, name, source;
    size_t percent, seconds, threads, min, mean, max, deviation;
    size_t node, process, rank, thread, run;
    Scope *scope; /* set if the whole file is about one thread */

    const Scope *last_thread;
    const char *run_name;
    Interner rows; /* keyed by code, thread and source */
    LIST(size_t) row_lines;
} Sheet;

/*
 * Since MAQAO 2.21, each time is given both with and without the loops inside. `prefix` is the
 * start of the headings to use: "inc_" or "exc_".
 */
Sheet sheet_new(Profile *profile, Csv *csv, Codes *codes, const char *prefix);

/* Like table_next(), but skips the rows that sum up the threads of a process. */
bool sheet_next(Sheet *sheet);

/*
 * These read the current row. The thread is NULL for a row about the whole run, and the module is
 * NULL if the row names none.
 */
Scope *sheet_thread(Sheet *sheet);
Times sheet_times(Sheet *sheet);
const char *sheet_module(const Sheet *sheet);

/* Sets the code's function and source from the current row, unless they are already set. */
void sheet_describe(Sheet *sheet, Code *code);

/* Fails if an earlier row was about the same code and thread, as in a table of several runs. */
void sheet_refuse_repeat(Sheet *sheet, const Code *code, const Scope *thread);

/* Adds a row's times, which are those of one thread, or of the whole run if `thread` is NULL. */
void code_add_times(Code *code, Times times, const Scope *thread);

#endif
