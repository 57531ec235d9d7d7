/*
 * An account divides each worker's time into states, such as working and waiting in MPI. This
 * module picks the account of the run's most informative source. The Summary's bar, the metrics
 * below, comparisons and the site all use it. docs/model.md describes the model.
 */
#ifndef ANALYSIS_TIME_ACCOUNT_H
#define ANALYSIS_TIME_ACCOUNT_H

#include "analysis/metric.h"
#include "analysis/time/balance.h"
#include "analysis/time/usage_account.h"

/* Returns the run's account, or NULL if no source tells what the workers did. The run owns it. */
const Account *account_of(Run *run);

/* Returns the account of the first source that has threads or shares of samples, or NULL. */
const Account *sampled_account(Run *run);

/* A profiler in front of srun or mpirun sees only that launcher, if the ranks run elsewhere. */
bool account_shows_only_launcher(const Account *account);

/*
 * Returns the sampled places, or else those of the ranks, or NULL if no source has either. The run
 * owns them.
 */
const Places *places_of(Run *run);

/*
 * Returns the size of a run, which is its number of workers, or of ranks if that is larger. It is
 * MISSING if neither is known.
 */
double workers_of(Run *run);

/*
 * Returns the share of the workers' time that is not known to be lost to waiting or to lack of a
 * core.
 */
double account_efficiency(const Account *account);

extern const MetricSpec account_metrics[];

/* This table has each thread with its role, and each worker with its states. */
extern const TableSpec workers_table;

#endif
