/*
 * What each thread of a source did while it was on a CPU, in one form for all tools. This is the
 * first step of the time model: workers.h then picks the workers, and thread_account.h explains the
 * rest of their time. The run owns all results.
 */
#ifndef ANALYSIS_TIME_THREAD_TIME_H
#define ANALYSIS_TIME_THREAD_TIME_H

#include "analysis/time/code_time.h"

typedef struct {
    const Places *places;
    LIST(ThreadTime) threads; /* in the order of the places' threads; at least one */
    bool is_timed;            /* The figures are seconds, and not sample weights. */
} ThreadTimes;

const ThreadTimes *thread_times_of(Run *run, const Places *places);

#endif
