/*
 * Writes a source's counters: their names, and their counts by process and region, by scope (a
 * thread, CPU or socket) and region, and over time. It lives in its writer's pool.
 *
 * Region 0 is the whole run, and a region's count includes those of the regions inside it. Process
 * 0 stands for everything, where a tool does not tell processes apart. A count by scope is a
 * detail of a count by process, so a reader that has the first adds both.
 */
#ifndef STORE_WRITE_COUNTERS_H
#define STORE_WRITE_COUNTERS_H

#include "store/write/writer.h"

typedef struct CounterWriter CounterWriter;

/* What a tool says about a counter besides its counts. The texts must last as long as the pool. */
typedef struct {
    const char *unit;
    const char *state; /* why it has no count: "not supported" or "not counted" */
    double running_percent, variation_percent;
} CounterNotes;

typedef struct {
    int64_t counter, region;
    double value;
} Count;

CounterWriter *counters_new(Writer *writer);

/* Adds a counter, and gives its id. `notes` may be NULL. Ids count from 1. */
int64_t counters_define(CounterWriter *counters, const char *name, const CounterNotes *notes);

/* The id of the counter, or of the scope, with that name. It is added if it is new. */
int64_t counters_named(CounterWriter *counters, const char *name);
int64_t counters_scope(CounterWriter *counters, const char *name);

/* Counts of the same counter, region and place add up. One that is missing makes the sum so. */
void counters_add(CounterWriter *counters, int64_t process, Count count);
void counters_add_to_scope(CounterWriter *counters, int64_t scope, Count count);

/* What a process counted from `start` to `stop`, in seconds since it began. */
void counters_add_interval(CounterWriter *counters, int64_t process, int64_t counter, double start,
                           double stop, double value);

/* A percentage that the tool worked out with its own model of the processor. */
void counters_add_share(CounterWriter *counters, const char *name, double percent,
                        double running_percent);

/*
 * Writes the sums so far, to which nothing more may be added. Calling it after each process keeps
 * memory from growing with the processes.
 */
void counters_flush(CounterWriter *counters);

void counters_finish(CounterWriter *counters);

#endif
