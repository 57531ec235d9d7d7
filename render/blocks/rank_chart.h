/*
 * Charts with a slot for each rank. If there are too many ranks, neighbours share a slot. Such a
 * slot shows their mean and their range, so that one rank in 100,000 still stands out.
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
    size_t *places; /* indexes into the balance's ranks, in the order shown */
    size_t ranks_per_slot;
} RankChart;

RankChart add_rank_chart(Page *page, Node *parent, const char *title, Unit unit,
                         const Balance *balance, RankOrder order, size_t slot_limit);

/*
 * Adds a series. `values` has an entry for each of the balance's ranks. Among stacked series, only
 * the lowest shows its range.
 */
void rank_chart_series(RankChart *chart, const char *name, const char *colour, Mark mark,
                       const double *values);

/*
 * Adds a chart of each rank's time by state, and names the busiest rank if it stands out. For
 * sampled ranks, the bars reach the run's length, as the Summary's bar does.
 */
void add_time_by_rank(Page *page, Node *parent, const Balance *balance, size_t slot_limit);

#endif
