/*
 * The text that gprof prints: a flat profile, a call graph, or both. Either gives each function's
 * own time and calls, and the graph also its time with callees. The graph divides a function's time
 * among its callers by their numbers of calls. That is only a guess, so no call paths are built
 * from it.
 */
#ifndef INGEST_GPROF_GPROF_H
#define INGEST_GPROF_GPROF_H

#include "ingest/reader.h"

extern const Reader gprof_reader;

#endif
