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

/* Starts the watch of a process that has not yet run its program. It lives in the pool. */
Watch *watch_new(Pool *pool, pid_t root);

/* Looks at the tree, `elapsed` seconds into the job. Gives the time for the next look. */
double watch_look(Watch *watch, double elapsed);

/* Sets the facts' usage and threads as they are so far. They are valid until the next look. */
void watch_report(Watch *watch, Facts *facts);

/* The same once the root has ended. This reaps it, ends the watch, and gives the wait status. */
int watch_reap(Watch *watch, Facts *facts);

#endif
