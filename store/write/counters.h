/*
 * Writes a source's counters: their names, and their counts by process and region, by scope (a
 * thread, CPU or socket) and region, and over time. The writer's pool owns it.
 *
 * Region 0 is the whole run, and a region's count includes those of the regions inside it. Process
 * 0 stands for all processes, if a tool does not tell them apart. Counts by scope break down the
 * counts by process and do not replace them, so a reader that has counts by scope must add both.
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

/* Adds a counter, and returns its id. Ids count from 1. `notes` may be NULL. */
int64_t counters_define(CounterWriter *counters, const char *name, const CounterNotes *notes);

/* These return the id of the counter or scope with that name, adding it if it is new. */
int64_t counters_named(CounterWriter *counters, const char *name);
int64_t counters_scope(CounterWriter *counters, const char *name);

/*
 * Counts with the same counter, region and process or scope are summed. If one of them is missing,
 * so is the sum.
 */
void counters_add(CounterWriter *counters, int64_t process, Count count);
void counters_add_to_scope(CounterWriter *counters, int64_t scope, Count count);

/* Adds what a process counted from `start` to `stop`, which are seconds since the process began. */
void counters_add_interval(CounterWriter *counters, int64_t process, int64_t counter, double start,
                           double stop, double value);

/* Adds a percentage that the tool computed with its own model of the processor. */
void counters_add_share(CounterWriter *counters, const char *name, double percent,
                        double running_percent);

/*
 * Writes the sums so far, which must be complete. Calling this after each process keeps memory use
 * from growing with the number of processes.
 */
void counters_flush(CounterWriter *counters);

void counters_finish(CounterWriter *counters);

#endif
