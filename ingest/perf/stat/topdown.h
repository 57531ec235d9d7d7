/*
 * What --topdown prints for a whole run, in place of counts: a line of names, and one of shares.
 *
 *     retiring   bad speculation   ...        %  tma_retiring %  tma_backend_bound ...
 *        23.4%              5.1%                         11.5                 34.9
 */
#ifndef INGEST_PERF_STAT_TOPDOWN_H
#define INGEST_PERF_STAT_TOPDOWN_H

#include "base/list.h"
#include "ingest/perf/stat/row.h"

typedef LIST(StatRow) StatRows;

bool topdown_is_heading(Span line);

/*
 * Returns a row with a metric for each name. The list is empty unless the line has exactly one
 * share for each.
 */
StatRows topdown_rows(Pool *pool, Span heading, Span line);

#endif
