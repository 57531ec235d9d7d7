/* Finds the executions in a file of `perf stat`, and hands their rows to a tally. */
#ifndef INGEST_PERF_STAT_BLOCKS_H
#define INGEST_PERF_STAT_BLOCKS_H

#include "ingest/perf/stat/tally.h"
#include "ingest/reader.h"

enum { STAT_EXECUTION_LIMIT = 10000, STAT_ROW_LIMIT = 1000000, STAT_LINE_LIMIT = 1 << 16 };

typedef struct {
    Writer *writer;
    Tally *tally;
} StatSource;

/*
 * The sources of a bundle. Initialise it as (StatSources){reading}, and call tally_finish() on each
 * source at the end.
 */
typedef struct {
    Reading *reading;
    LIST(StatSource) list;
} StatSources;

/*
 * Reads one file. Its nth execution goes to the nth source, or under --one-run to the first. `rank`
 * may be MISSING. A file without a single count is a failure.
 */
bool blocks_read(StatSources *sources, Input *file, double rank);

#endif
