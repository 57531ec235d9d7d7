/*
 * Charts with a slot for each rank. Where ranks are too many, neighbours share a slot: it shows
 * their mean, and keeps their range, so that one rank in 100,000 still stands out.
 */
#ifndef RENDER_BLOCKS_RANK_CHART_H
#define RENDER_BLOCKS_RANK_CHART_H

#include "analysis/time/balance.h"
#include "render/blocks/chart.h"

typedef enum { BY_RANK, BY_MPI_TIME, BY_OWN_VALUE /* each series is sorted alone */ } RankOrder;

typedef struct {
    Chart *chart;
    const Balance *balance;
    RankOrder order;
    size_t *places; /* in the balance's ranks, in the order shown */
    size_t ranks_per_slot;
} RankChart;

RankChart add_rank_chart(Page *page, Node *parent, const char *title, Unit unit,
                         const Balance *balance, RankOrder order, size_t slot_limit);

/*
 * `values` has one for each of the balance's ranks. Of stacked series only the lowest keeps its
 * range.
 */
void rank_chart_series(RankChart *chart, const char *name, const char *colour, Mark mark,
                       const double *values);

/*
 * Each rank's time by state, with the busiest named if it stands out. For sampled ranks the bars
 * reach the run's length, as the Summary's does.
 */
void add_time_by_rank(Page *page, Node *parent, const Balance *balance, size_t slot_limit);

#endif
