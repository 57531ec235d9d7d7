/* The functions that each thread of a source ran. The run owns all results. */
#ifndef ANALYSIS_CODE_THREAD_FUNCTIONS_H
#define ANALYSIS_CODE_THREAD_FUNCTIONS_H

#include "analysis/code/functions.h"

/* A row of the store's call_path_time, with 0 for what is not there. */
typedef struct {
    const StackFrame *frame;
    double weight, asleep_seconds, gap_seconds;
} PathTime;

typedef LIST(PathTime) PathTimes;

/* The call paths of the thread with that id; none if the source has them only for the whole run. */
PathTimes thread_path_times(Run *run, const Source *source, int64_t thread);

/*
 * What those leave out in a very large profile: the thread's time in the smaller paths, by kind.
 * Each frame is only an example, which tells the category and the activity.
 */
PathTimes thread_rest_times(Run *run, const Source *source, int64_t thread);

typedef struct {
    const Function *function;
    double percent; /* of the thread */
    double seconds;
} ThreadFunction;

typedef LIST(ThreadFunction) ThreadFunctions;

/* The hottest first. A tool that gives no call paths may list only the hottest, or none. */
ThreadFunctions thread_functions(Run *run, const Source *source, int64_t thread);

/* The seconds of one function in a thread; MISSING where it is not listed. */
double thread_function_seconds(Run *run, const Source *source, int64_t thread,
                               const Function *function);

/* The first source that has functions by thread, or NULL. */
const Source *thread_functions_source(Run *run);

/* Its scope is a thread; 0 is all. */
extern const TableSpec thread_functions_table;

#endif
