/*
 * Samples see little of I/O, which is mostly sleep or time in the kernel. A log of the same
 * execution's files measures it, and so explains time that the samples leave open.
 */
#ifndef ANALYSIS_TIME_LOGGED_IO_H
#define ANALYSIS_TIME_LOGGED_IO_H

#include "analysis/time/thread_account.h"

/*
 * Gives each rank the I/O that the log has beyond its samples, as far as it has time without
 * samples. Call it when the workers have the states of their code, and before the remaining ones.
 */
void count_logged_io(Run *run, Account *account);

#endif
