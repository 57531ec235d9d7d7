/*
 * The percentages that perf computes with its own model of the processor, such as tma_retiring.
 * Each kind of core has its own, which are named like "tma_retiring [cpu_core]". They are never
 * averaged over the kinds.
 */
#ifndef INGEST_PERF_STAT_SHARES_H
#define INGEST_PERF_STAT_SHARES_H

#include "ingest/perf/stat/row.h"
#include "store/write/counters.h"

typedef struct Shares Shares;

Shares *shares_new(Pool *pool);
void shares_begin_execution(Shares *shares);

/* Pass every row, because a share belongs to the count or the group's title above it. */
void shares_add(Shares *shares, const StatRow *row);

/* Writes each share's mean over the executions. */
void shares_write(const Shares *shares, CounterWriter *output);

#endif
