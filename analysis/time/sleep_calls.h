/*
 * The system calls in which a worker slept, where `hpcbrief record` looked for them. The sightings
 * give only the shares of the calls. The time asleep itself is measured otherwise.
 */
#ifndef ANALYSIS_TIME_SLEEP_CALLS_H
#define ANALYSIS_TIME_SLEEP_CALLS_H

#include "analysis/time/workers.h"

typedef struct {
    bool is_known;       /* There are enough sightings to go by. */
    double io_share;     /* of its sleep, that is for files */
    const char *io_call; /* with most of that; may be NULL */
    SleepCall other; /* the call with most of the rest, if it has a clear majority; else no name */
} SleepCauses;

SleepCauses sleep_causes(const Worker *worker);

#endif
