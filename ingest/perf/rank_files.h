/* perf knows nothing of MPI: a job leaves a file for each rank, and the rank is in its name. */
#ifndef INGEST_PERF_RANK_FILES_H
#define INGEST_PERF_RANK_FILES_H

#include "ingest/reader.h"

/* Whether --rank-pattern can be used: a POSIX extended expression with a group. */
bool rank_pattern_check(const char *pattern, Error *error);

/*
 * A Reader's `joins` and `group_key`. Files join if their paths differ only in their rank, unless
 * they were recorded at different times.
 */
bool rank_file_joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options);
const char *rank_file_key(Pool *pool, const Input *file, const IngestOptions *options);

/* What the paths of all ranks of a job have in common; NULL if the path names no rank. */
const char *path_without_rank(Pool *pool, const char *path, const char *rank_pattern);

/*
 * The rank of each of the bundle's files; missing for a file that stands alone. Fails if a rank
 * comes twice, and warns if some are absent. The reading's pool owns the result.
 */
const double *ranks_of_files(Reading *reading);

/* The same where ranks may repeat, and only a marker makes one. Unless all have one, none has. */
const double *marked_ranks(Reading *reading);

#endif
