/*
 * The account of a source that has only resource usage, such as user and system time. That is so
 * for `perf stat`, and for a job that perf could not sample or that slept too much to have samples.
 * All time in user code counts as working, since nothing shows whether it was spent polling.
 */
#ifndef ANALYSIS_TIME_USAGE_ACCOUNT_H
#define ANALYSIS_TIME_USAGE_ACCOUNT_H

#include "analysis/time/thread_account.h"

/* Returns NULL if no source has the user and the system time. The run owns the result. */
const Account *usage_account(Run *run);

#endif
