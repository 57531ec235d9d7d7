/*
 * Joins the runs that are one execution, by the rules in docs/commands.md. Every new source starts
 * as a run of its own. It can then join another new run or one that was stored before. Two runs
 * that were stored before are never joined, so their ids and addresses stay valid.
 */
#ifndef INGEST_GROUP_H
#define INGEST_GROUP_H

#include "ingest/ingest.h"

/*
 * Moves sources between runs, and updates `run` and `outcome` in ingest->sources to match.
 * The runs whose serial is above `last_old_run` are the new ones.
 */
void group_sources(Ingest *ingest, int64_t last_old_run);

/*
 * Joins each run that was just copied from another database to the older run of the same job id,
 * and returns how many were joined. The copied runs are never joined to each other.
 */
size_t group_merged_runs(Store *store, int64_t last_old_run);

#endif
