/*
 * Sorts the labelled lines of a job's output by rank. The ranks write at the same time, so their
 * lines must be gathered before any of them can be read.
 */
#ifndef INGEST_PERF_STAT_RANK_LINES_H
#define INGEST_PERF_STAT_RANK_LINES_H

#include "base/intern.h"
#include "base/text.h"

typedef struct {
    Span text;
    size_t number; /* its line number in the file */
    bool is_whole;
} NumberedLine;

typedef struct {
    double rank;
    LIST(NumberedLine) lines; /* those that perf may have written, without their labels */
    Text unfinished;
    size_t lines_to_keep;
} RankOutput;

/* Initialise it as (RankLines){.ranks = {pool}}. */
typedef struct {
    Interner ranks;
    LIST(RankOutput) outputs;
    size_t count; /* the number of lines kept, over all ranks */
} RankLines;

/* Adds a labelled line to its rank's output. Returns false if the line has no label. */
bool rank_lines_add(RankLines *lines, NumberedLine line);

#endif
