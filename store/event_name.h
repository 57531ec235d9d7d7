/* Parses perf's event names. The store keeps each name exactly as the tool wrote it. */
#ifndef STORE_EVENT_NAME_H
#define STORE_EVENT_NAME_H

#include "base/pool.h"

/*
 * The parts of a name such as "cpu_core/cycles/u", "cycles:u" or "cycles [cpu_core]". No member is
 * NULL.
 */
typedef struct {
    const char *event;  /* without the terms that only say how to sample it */
    const char *pmu;    /* the unit that counts the event; empty for an ordinary CPU's */
    const char *levels; /* the privilege levels counted, as letters of "ukh"; empty for all */
} EventName;

EventName event_name(Pool *pool, const char *spelling);

/* Whether the PMU belongs to a CPU core, as opposed to a memory controller or another device. */
bool is_core_pmu(const char *pmu);

#endif
