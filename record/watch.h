/*
 * Watches a process tree through /proc, for what the kernel forgets when a thread ends: its wait
 * for a core, its affinity, and the calls in which it sleeps. It needs no perf and no privilege.
 */
#ifndef RECORD_WATCH_H
#define RECORD_WATCH_H

#include <sys/resource.h>
#include <sys/types.h>

#include "ingest/record/facts.h"

typedef struct Watch Watch;

/* Starts watching a process that has not yet executed its program. The pool owns the watch. */
Watch *watch_new(Pool *pool, pid_t root);

/*
 * Polls the process tree, `elapsed` seconds into the job. Returns the elapsed time at which to poll
 * again.
 */
double watch_look(Watch *watch, double elapsed);

/*
 * Sets the usage and the threads in `facts` to their values so far. They are valid until the next
 * poll.
 */
void watch_report(Watch *watch, Facts *facts);

/*
 * Does what watch_report() does, once the root process has ended. It also reaps that process and
 * ends the watch. Returns the wait status.
 */
int watch_reap(Watch *watch, Facts *facts);

#endif
