/*
 * Each `run --repeat` keeps its jobs in a folder of their own, which is called a set. Only the jobs
 * of one set are known to be repetitions, because the program may have been rebuilt between two
 * sets.
 */
#ifndef INGEST_RECORD_SETS_H
#define INGEST_RECORD_SETS_H

#include "ingest/reader.h"

/* Returns the folder of the set that holds this job, or NULL if the job is in no set. */
const char *set_of_job(Pool *pool, const char *job_folder);

/*
 * Fails if one argument of the command holds a set together with recorded jobs from outside that
 * set.
 */
bool sets_are_unmixed(Pool *pool, Bundles bundles, Error *error);

#endif
