/* perf knows nothing of MPI: a job leaves a file for each rank, and the rank is in its name. */
#ifndef INGEST_PERF_RANK_FILES_H
#define INGEST_PERF_RANK_FILES_H

#include "ingest/reader.h"

/* Whether --rank-pattern can be used: a POSIX extended expression with a group. */
bool rank_pattern_check(const char *pattern, Error *error);

/* A Reader's `joins` and `kin`, for files whose paths differ only in their rank. */
bool rank_file_joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options);
const char *rank_file_kin(Pool *pool, const Input *file, const IngestOptions *options);

/*
 * The rank of each of the bundle's files; missing for a file that stands alone. Fails if a rank
 * comes twice, and warns if some are absent. The reading's pool owns the result.
 */
const double *ranks_of_files(Reading *reading);

/* The same where ranks may repeat, and only a marker makes one. Unless all have one, none has. */
const double *marked_ranks(Reading *reading);

#endif
