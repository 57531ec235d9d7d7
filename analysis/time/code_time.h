/* A thread's time by call path and activity: the form in which the time model holds code. */
#ifndef ANALYSIS_TIME_CODE_TIME_H
#define ANALYSIS_TIME_CODE_TIME_H

#include "analysis/code/thread_functions.h"
#include "analysis/time/places.h"
#include "analysis/time/usage.h"

#define ROUNDING_SECONDS 1e-9 /* A remainder of less than this is only a rounding error. */

typedef enum {
    FROM_SAMPLES,       /* samples or timers */
    FROM_HIDDEN_KERNEL, /* on a CPU but not sampled, and so taken to be in the kernel */
    FROM_SLEEP,         /* asleep, in the call path of the samples just before and after */
} TimeOrigin;

/* Time in one call path. It is in seconds, or in weights where the source has no seconds. */
typedef struct {
    const StackFrame *frame; /* NULL where only the activity is known */
    Activity activity;
    TimeOrigin origin;
    double seconds;
} CodeTime;

typedef LIST(CodeTime) CodeTimes;

/* Returns the time in those activities, whatever its origin. */
static inline double code_seconds(CodeTimes times, ActivitySet activities)
{
    double seconds = 0;
    EACH (time, times)
        seconds += activity_is(time->activity, activities) ? time->seconds : 0;
    return seconds;
}

typedef struct {
    const Place *place; /* the thread, or the whole run where a tool does not tell threads apart */
    CodeTimes code;
    double on_cpu; /* the sum of `code` */
    PathTimes paths;
    const ThreadUsage *usage; /* may be NULL */
    bool has_switches, is_in_openmp;

    /*
     * Without switch records, this is the sum of the gaps between its samples, unless those are
     * time in the kernel.
     */
    double gap_seconds;
} ThreadTime;

#endif
