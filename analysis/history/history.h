/*
 * Chooses the stored runs with which the history gate compares a new run. All results are in the
 * pool that is passed, and the store must stay open while they are used.
 */
#ifndef ANALYSIS_HISTORY_HISTORY_H
#define ANALYSIS_HISTORY_HISTORY_H

#include "analysis/compare/setup.h"
#include "store/runs.h"

typedef struct {
    Runs runs;      /* up to GATE_WINDOW complete, comparable runs, oldest first */
    size_t earlier; /* how many runs came before the new one, comparable or not */

    /* Why other runs were skipped. A run of a related program is preferred as the example. */
    Mismatch mismatch;

    /* The set-up keeps changing before GATE_LEAST runs share it, so the gate will never decide. */
    bool never_matures;
} History;

/*
 * `stored` lists the candidates, oldest first. If one of the `latest` runs is among them, only
 * those before it count. `varying` names the differences that do not matter.
 */
History history_of(Pool *pool, Store *store, Serials stored, Runs latest, Strings varying);

/* Says why `earlier` cannot be in the history of `latest`. The key is NULL if it can. */
Mismatch history_mismatch(Run *earlier, Run *latest, Strings varying);

/*
 * A folder of profiles may still hold those of earlier nights, which belong to the history. This
 * returns the runs that are not stored yet. If all are stored, it returns those that started at
 * most half a day before the newest.
 */
Runs history_newest_runs(Pool *pool, Store *store, Runs runs);

/*
 * Tells whether so many of the runs are stored and undated that they cannot all be from one night.
 */
bool history_may_hold_old_runs(Store *store, Runs runs);

#endif
