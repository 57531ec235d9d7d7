/* The functions that each thread of a source ran. The run owns all results. */
#ifndef ANALYSIS_CODE_THREAD_FUNCTIONS_H
#define ANALYSIS_CODE_THREAD_FUNCTIONS_H

#include "analysis/code/functions.h"

/* A row of the store's table call_path_time, with 0 in place of missing values. */
typedef struct {
    const StackFrame *frame;
    double weight, asleep_seconds, gap_seconds;
} PathTime;

typedef LIST(PathTime) PathTimes;

/*
 * Returns the call paths of the thread with that id. The list is empty if the source has call paths
 * only for the whole run.
 */
PathTimes thread_path_times(Run *run, const Source *source, int64_t thread);

/*
 * In a very large profile, a thread's smaller call paths are not stored singly. This returns their
 * time, summed by kind. Each frame is only an example, which gives the category and the activity.
 */
PathTimes thread_rest_times(Run *run, const Source *source, int64_t thread);

typedef struct {
    const Function *function;
    double percent; /* its share of the thread's profile */
    double seconds;
} ThreadFunction;

typedef LIST(ThreadFunction) ThreadFunctions;

/*
 * Returns a thread's functions, the hottest first. A tool that gives no call paths may list only
 * the hottest, or none.
 */
ThreadFunctions thread_functions(Run *run, const Source *source, int64_t thread);

/* Returns the seconds of one function in a thread, or MISSING if it is not listed there. */
double thread_function_seconds(Run *run, const Source *source, int64_t thread,
                               const Function *function);

/* Returns the first source that has functions by thread, or NULL. */
const Source *thread_functions_source(Run *run);

/* The scope is a thread's id, or 0 for all threads. */
extern const TableSpec thread_functions_table;

#endif
