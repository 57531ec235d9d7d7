/*
 * The functions through which analysis/ reads a run from the store. No header of analysis/ includes
 * this one, so that render/, which includes those headers, cannot reach the store.
 */
#ifndef ANALYSIS_RUN_STORE_H
#define ANALYSIS_RUN_STORE_H

#include "analysis/run.h"
#include "store/measure.h"
#include "store/query.h"

/*
 * Returns the first source that has a row in `data`, or NULL. `data` is an SQL table with an
 * optional condition, such as "thread" or "call WHERE family = 'mpi'".
 */
const Source *run_source(Run *run, const char *data);

/* Returns a measure of the source. It is MISSING if it was not recorded, or if `source` is NULL. */
double source_measure(Run *run, const Source *source, Measure key);

/* Tells whether the source recorded that flag. It is false if `source` is NULL. */
static inline bool source_flag(Run *run, const Source *source, Measure flag)
{
    return source_measure(run, source, flag) > 0;
}

#endif
