/* Loads a run from the store, with the warnings of its readers and those about its counters. */
#ifndef ANALYSIS_RUN_LOAD_H
#define ANALYSIS_RUN_LOAD_H

#include "analysis/run.h"

/* The run lives in the pool. The store must stay open while the run is used. */
Run *run_load(Pool *pool, struct Store *store, int64_t serial);

#endif
