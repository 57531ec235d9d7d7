/* The output of `perf stat`: text, CSV or JSON, with whatever the program printed around it. */
#ifndef INGEST_PERF_STAT_STAT_H
#define INGEST_PERF_STAT_STAT_H

#include "ingest/reader.h"

extern const Reader stat_reader;

#endif
