/*
 * The system calls in which a worker slept. `hpcbrief record` polls the threads, and each poll that
 * finds one asleep in a call is a sighting. Sightings give only each call's share of the sleep. The
 * time asleep itself is measured in other ways.
 */
#ifndef ANALYSIS_TIME_SLEEP_CALLS_H
#define ANALYSIS_TIME_SLEEP_CALLS_H

#include "analysis/time/workers.h"

typedef struct {
    bool is_known;       /* There are enough sightings to go by. */
    double io_share;     /* the share of the worker's sleep that is in calls on files */
    const char *io_call; /* the call with most of that share; may be NULL */
    bool is_sync;        /* That call forces data to the disk. */

    /* The call that has a clear majority of the other sleep. It has no name if there is none. */
    SleepCall other;
} SleepCauses;

SleepCauses sleep_causes(const Worker *worker);

#endif
