/*
 * How analysis/ reads a run's rows from the store. No header of analysis/ includes this one, so
 * that render/, which includes those, cannot reach the store.
 */
#ifndef ANALYSIS_RUN_STORE_H
#define ANALYSIS_RUN_STORE_H

#include "analysis/run.h"
#include "store/measure.h"
#include "store/query.h"

/*
 * The first source with a row in `data`, such as "thread" or "call WHERE family = 'mpi'"; or NULL.
 */
const Source *run_source(Run *run, const char *data);

/* What the source recorded under that key; MISSING if nothing, or if there is no source. */
double source_measure(Run *run, const Source *source, Measure key);

/* Whether the source recorded that flag; false if there is no source. */
static inline bool source_flag(Run *run, const Source *source, Measure flag)
{
    return source_measure(run, source, flag) > 0;
}

/* Ends a query over the ranks' times for the whole run, and not a region, of the source ?1. */
#define WHOLE_RUN " FROM process_time WHERE source = ?1 AND region = 0"

#endif
