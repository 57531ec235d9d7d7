/* Sums the calls and events of store/write/calls.h into the tables call_total and event_total. */
#ifndef STORE_WRITE_TOTALS_H
#define STORE_WRITE_TOTALS_H

#include "store/write/calls.h"

/* A process's calls of one function in one region. */
typedef struct {
    int64_t region, call;
    double count, seconds, bytes;
} CallTime;

/* The writer's pool owns it. */
typedef struct Totals Totals;

Totals *totals_new(Writer *writer);

/* Call this at most once for each process, region and call. */
void totals_add_call(Totals *totals, int64_t process, const CallTime *time);

void totals_add_event(Totals *totals, const Event *event);

void totals_finish(Totals *totals);

#endif
