/* The store keeps an event's name as the tool spelt it. This takes perf's spellings apart. */
#ifndef STORE_EVENT_NAME_H
#define STORE_EVENT_NAME_H

#include "base/pool.h"

/* The parts of "cpu_core/cycles/u", "cycles:u" or "cycles [cpu_core]". None is NULL. */
typedef struct {
    const char *event;  /* without the terms that only say how to sample it */
    const char *pmu;    /* the unit that counts it; empty for that of an ordinary CPU */
    const char *levels; /* the privilege levels that it is limited to, from "ukh"; empty for all */
} EventName;

EventName event_name(Pool *pool, const char *spelling);

/* Whether the PMU is that of a kind of core, and not of a memory controller or the like. */
bool is_core_pmu(const char *pmu);

#endif
