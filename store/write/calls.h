/*
 * Writes the times and calls of an MPI profile, one process after another, and finally the roll-ups
 * that a report reads, which are the sums over all processes. Its memory use grows with the number
 * of distinct calls, sizes and ranks, but not with the number of events. The writer's pool owns it.
 */
#ifndef STORE_WRITE_CALLS_H
#define STORE_WRITE_CALLS_H

#include "store/write/writer.h"

typedef struct CallWriter CallWriter;

/* The totals of one process in one region, including the regions inside it. */
typedef struct {
    double entries, wall, user, system, mpi, flops;
} ProcessTime;

#define UNMEASURED_TIME ((ProcessTime){MISSING, MISSING, MISSING, MISSING, MISSING, MISSING})

/* The totals of the calls with one message size and one peer. */
typedef struct {
    int64_t region; /* the innermost region */
    int64_t call;
    double bytes, peer, calls, seconds, min_seconds, max_seconds;
} Event;

/* `ranks` is the job's size. Without `keep_events` only their roll-ups are stored. */
CallWriter *calls_new(Writer *writer, int64_t ranks, bool keep_events);

/* Returns the id of a call, adding the call if it is new. */
int64_t calls_define(CallWriter *calls, const char *name, CallFamily family);

CallRole calls_role(const CallWriter *calls, int64_t call);

/* Notes that the tool monitored I/O, so a rank without I/O calls has zero I/O time, not missing. */
void calls_watch_io(CallWriter *calls);

/* Begins a rank, and returns the id for its row in `process`. No rank may come twice. */
int64_t calls_begin_rank(CallWriter *calls, int64_t rank);

/*
 * These add to the current rank. Figures are not propagated to enclosing regions, so the reader
 * must also give those of region 0 (the whole run) and of each outer region. Repeated figures are
 * summed.
 */
void calls_add_time(CallWriter *calls, int64_t region, ProcessTime time);
void calls_add(CallWriter *calls, int64_t region, int64_t call, double count, double seconds,
               double bytes);
void calls_add_event(CallWriter *calls, const Event *event);

void calls_end_rank(CallWriter *calls);

/*
 * Copies the times and calls of the finished rank `original` to `rank`, and returns the new process
 * id.
 */
int64_t calls_copy_rank(CallWriter *calls, int64_t original, int64_t rank);

/* Writes the roll-ups, and the measure wall_seconds. */
void calls_finish(CallWriter *calls);

#endif
