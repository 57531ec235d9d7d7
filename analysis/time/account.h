/*
 * The one account of a run's time, from the source that tells most. The Summary's bar, the metrics
 * of this file, comparisons and the site all rest on it. docs/model.md describes the model.
 */
#ifndef ANALYSIS_TIME_ACCOUNT_H
#define ANALYSIS_TIME_ACCOUNT_H

#include "analysis/metric.h"
#include "analysis/time/balance.h"
#include "analysis/time/usage_account.h"

/* NULL if no source tells what the workers did. The run owns it. */
const Account *account_of(Run *run);

/* The account of the first source that has threads or shares of samples; or NULL. */
const Account *sampled_account(Run *run);

/* The sampled places, or else the ranks. NULL if no source has either. The run owns them. */
const Places *places_of(Run *run);

/* The size of a run: its workers, or its ranks if those are more. MISSING if it tells neither. */
double workers_of(Run *run);

/* The share of the workers' time that is not known to be lost to waiting or to lack of a core. */
double account_efficiency(const Account *account);

extern const MetricSpec account_metrics[];

/* Each thread with its role, and each worker with its states. */
extern const TableSpec workers_table;

#endif
