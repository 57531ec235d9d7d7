/*
 * Asks the kernel in which system call a thread is asleep. Context switch records say only that it
 * sleeps. An ordinary user may not trace system calls system-wide, but may ask this about the
 * processes that they started.
 */
#ifndef RECORD_SLEEP_CALLS_H
#define RECORD_SLEEP_CALLS_H

#include "ingest/record/facts.h"

/*
 * Returns the call and its target, which are constant strings. The call is NULL if the thread is
 * not asleep, or if the kernel does not say.
 */
SleepFacts sleep_of_thread(Pool *pool, int pid, int tid);

#endif
