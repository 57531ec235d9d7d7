/*
 * Each `run --repeat` keeps its jobs in a folder of their own, a set. Only the jobs of one set are
 * known to be repetitions, since the program may have been rebuilt before the next.
 */
#ifndef INGEST_RECORD_SETS_H
#define INGEST_RECORD_SETS_H

#include "ingest/reader.h"

/* The folder of the set that holds this job's folder; NULL if it is in none. */
const char *set_of_job(Pool *pool, const char *job_folder);

/* Fails if one input of a command holds a set and other recorded jobs too. */
bool sets_are_unmixed(Pool *pool, Bundles bundles, Error *error);

#endif
