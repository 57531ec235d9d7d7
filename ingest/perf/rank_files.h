/* perf knows nothing of MPI: a job leaves a file for each rank, and the rank is in its name. */
#ifndef INGEST_PERF_RANK_FILES_H
#define INGEST_PERF_RANK_FILES_H

#include "ingest/reader.h"

/* Checks that --rank-pattern is a POSIX extended regular expression with a group. */
bool rank_pattern_check(const char *pattern, Error *error);

/*
 * These implement Reader.joins and Reader.group_key. Files join if their paths differ only in their
 * rank, unless they were recorded at different times.
 */
bool rank_file_joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options);
const char *rank_file_key(Pool *pool, const Input *file, const IngestOptions *options);

/* Returns the part of the path that all ranks of a job share, or NULL if the path names no rank. */
const char *path_without_rank(Pool *pool, const char *path, const char *rank_pattern);

/*
 * Returns the rank of each of the bundle's files, or MISSING for a single file. It fails with NULL
 * if a rank occurs twice, and marks the run as incomplete if ranks are absent. The reading's pool
 * owns the result.
 */
const double *ranks_of_files(Reading *reading);

/*
 * Like ranks_of_files(), but ranks may repeat, and a bare number in a name does not count. Unless
 * every file has a rank, all ranks are MISSING.
 */
const double *marked_ranks(Reading *reading);

#endif
