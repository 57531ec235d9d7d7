/*
 * Samples show little of I/O, which is mostly sleep or time in the kernel. An I/O log of the same
 * execution, such as Darshan's, measures it, and so explains some of the time without samples.
 */
#ifndef ANALYSIS_TIME_LOGGED_IO_H
#define ANALYSIS_TIME_LOGGED_IO_H

#include "analysis/time/thread_account.h"

/*
 * Where the log has more I/O time for a rank than its samples do, this counts the difference as
 * I/O, up to the rank's time without samples. Call it after the sampled time has been given its
 * states, and before the rest of the time has.
 */
void count_logged_io(Run *run, Account *account);

#endif
