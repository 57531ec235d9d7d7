/*
 * Writes the times and calls of an MPI profile, one process after another, and at the end the
 * roll-ups that a report reads. Its memory grows with the distinct calls, sizes and ranks, never
 * with the events. It lives in the writer's pool.
 */
#ifndef STORE_WRITE_CALLS_H
#define STORE_WRITE_CALLS_H

#include "store/write/writer.h"

typedef struct CallWriter CallWriter;

/* One process in one region, inner regions included. */
typedef struct {
    double entries, wall, user, system, mpi, flops;
} ProcessTime;

#define UNMEASURED_TIME ((ProcessTime){MISSING, MISSING, MISSING, MISSING, MISSING, MISSING})

/* Calls of one size to one peer. */
typedef struct {
    int64_t region; /* the innermost */
    int64_t call;
    double bytes, peer, calls, seconds, min_seconds, max_seconds;
} Event;

/* `ranks` is the job's size. Without `keep_events` only their roll-ups are stored. */
CallWriter *calls_new(Writer *writer, int64_t ranks, bool keep_events);

/* The id of a call, which is added if it is new. */
int64_t calls_define(CallWriter *calls, const char *name, CallFamily family);

CallRole calls_role(const CallWriter *calls, int64_t call);

/* The tool watched for I/O, so a rank without I/O calls spent no time in it. */
void calls_watch_io(CallWriter *calls);

/* Begins a rank, and returns the id for its row in `process`. No rank may come twice. */
int64_t calls_begin_rank(CallWriter *calls, int64_t rank);

/*
 * These add to the rank that was begun. Nothing is carried from one region to another: the reader
 * gives the figures of region 0 and of each outer region too. Repeated ones are added up.
 */
void calls_add_time(CallWriter *calls, int64_t region, ProcessTime time);
void calls_add(CallWriter *calls, int64_t region, int64_t call, double count, double seconds,
               double bytes);
void calls_add_event(CallWriter *calls, const Event *event);

void calls_end_rank(CallWriter *calls);

/* Gives `rank` the times and calls of one that has ended, and returns its process id. */
int64_t calls_copy_rank(CallWriter *calls, int64_t original, int64_t rank);

/* Writes the roll-ups, and the measure wall_seconds. */
void calls_finish(CallWriter *calls);

#endif
