/* Stores what cbtfsummary says about the threads of a job. */
#ifndef INGEST_OPENSS_SUMMARY_H
#define INGEST_OPENSS_SUMMARY_H

#include "store/write/writer.h"

typedef struct {
    const char *key; /* its heading in the file */
    double value;
} SummaryFigure;

typedef struct {
    const char *file, *host, *program;
    LIST(SummaryFigure) figures;
    LIST(SummaryFigure) counters;
} ThreadSummary;

typedef LIST(ThreadSummary) ThreadSummaries;

/* Returns a figure of the thread, or MISSING if it has none with that key. */
double summary_figure(const ThreadSummary *thread, const char *key);

/*
 * Sorts and stores the threads. There must be at least one. Fails if two processes claim one rank.
 */
bool summary_write(Writer *writer, ThreadSummaries threads, Error *error);

#endif
