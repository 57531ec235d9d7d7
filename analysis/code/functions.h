/* Time by function, by source line, and by function within a thread. */
#ifndef ANALYSIS_CODE_FUNCTIONS_H
#define ANALYSIS_CODE_FUNCTIONS_H

#include "analysis/time/places.h"

/* A row of the store's table `function`. */
typedef struct {
    int64_t id;
    const char *name, *symbol, *module, *location, *category;
    double self_percent, total_percent, self_seconds, samples;
    double threads, min_seconds, mean_seconds, max_seconds, deviation_percent;
} Function;

typedef struct {
    const Source *source;
    LIST(Function) all; /* by falling self time */
    Interner ids;       /* numbers them as in `all` */
} Functions;

/* Those of the first source that has any; NULL if none has. The run owns them. */
const Functions *functions_of(Run *run);

/* Those of one source, which may be none. */
const Functions *functions_in(Run *run, const Source *source);

/* The function with that id, or NULL. */
const Function *function_find(const Functions *functions, int64_t id);

/* The kernel's modules, as tools name them. A program may be called "kernel" too. */
#define KERNEL "\\[*kernel*|kernel.kallsyms|vmlinu*|*.ko|*.ko.*|system*call*"

bool is_in_kernel(const Function *function);

/* Its time in each of the places' threads; missing where it is not among the thread's hottest. */
const double *function_seconds_by_thread(Run *run, const Places *places, const Function *function);

/* The columns on how a function's or a loop's time is spread over the threads. */
/* clang-format off */
#define SPREAD_COLUMNS \
    {"threads", "Threads", UNIT_COUNT, "The threads in which it was sampled."}, \
    {"min_seconds", "Min", UNIT_SECONDS, "The least time of any thread that ran it."}, \
    {"mean_seconds", "Mean", UNIT_SECONDS, "The mean time of the threads that ran it."}, \
    {"max_seconds", "Max", UNIT_SECONDS, "The most time of any thread."}, \
    {"deviation_percent", "Deviation", UNIT_PERCENT, \
     "The standard deviation of its coverage from thread to thread."}
/* clang-format on */

/* The scope of lines_table is a function, and that of thread_functions_table a thread; 0 is all. */
extern const TableSpec functions_table, modules_table, lines_table, thread_functions_table;

#endif
