/* Time by function, by module and by source line. */
#ifndef ANALYSIS_CODE_FUNCTIONS_H
#define ANALYSIS_CODE_FUNCTIONS_H

#include "analysis/code/call_paths.h"
#include "analysis/table.h"

typedef struct {
    const Source *source;
    LIST(Function) all;   /* by falling self time */
    Interner ids;         /* maps a function's id to its index in `all` */
    const Stacks *stacks; /* NULL if the tool gave only summaries */
} Functions;

/* Returns the functions of the first source that has any, or NULL. The run owns them. */
const Functions *functions_of(Run *run);

/* Returns the functions of one source. The list may be empty. */
const Functions *functions_in(Run *run, const Source *source);

/* Returns the function with that id, or NULL. */
const Function *function_find(const Functions *functions, int64_t id);

#define COVERAGE_HELP "The share of all threads' profile. A function's callees are left out."
#define WITH_CALLEES_HELP "The share of the profile in the function and in all that it calls."
#define SCALED_SECONDS_HELP                                                                       \
    "The coverage multiplied by the longest thread's time. If the threads' work is uneven, this " \
    "is not any thread's real time."

#define VISITS_COLUMN                                                                              \
    {                                                                                              \
        "visits", "Visits", UNIT_AMOUNT, "How many times it was called, summed over all threads.", \
            FOLD_SUM                                                                               \
    }

/* The columns on how a function's or a loop's time is spread over the threads. */
/* clang-format off */
#define SPREAD_COLUMNS \
    {"threads", "Threads", UNIT_COUNT, "The threads that spent time in it."}, \
    {"min_seconds", "Min", UNIT_SECONDS, "The least time of any thread that ran it."}, \
    {"mean_seconds", "Mean", UNIT_SECONDS, "The mean time of the threads that ran it."}, \
    {"max_seconds", "Max", UNIT_SECONDS, "The most time of any thread."}, \
    {"deviation_percent", "Coverage deviation", UNIT_PERCENT, \
     "The standard deviation of its coverage from thread to thread."}
/* clang-format on */

/* The scope of lines_table is a function's id, or 0 for all functions. */
extern const TableSpec functions_table, modules_table, lines_table;

/* Returns the first source that has times by source line, or NULL. */
const Source *lines_source(Run *run);

#endif
