#include "render/panels/rank_figures.h"

#include "analysis/time/balance.h"
#include "render/blocks/grid.h"

static const Column columns[] = {
    {"figure", "Time", UNIT_TEXT},
    {"seconds", "Total", UNIT_SECONDS},
    {"mean_seconds", "Mean per rank", UNIT_SECONDS},
    {"min_seconds", "Least", UNIT_SECONDS},
    {"min_rank", "Rank with least", UNIT_RANK},
    {"max_seconds", "Most", UNIT_SECONDS},
    {"max_rank", "Rank with most", UNIT_RANK},
    {NULL},
};

static void add_row(Grid *grid, const Balance *balance, const char *name, const char *colour,
                    const double *seconds)
{
    Spread spread = {0};
    for (size_t i = 0; i < balance->ranks.count; i++)
        spread_add(&spread, seconds[i], balance->ranks.items[i].rank);
    if (spread.max > 0)
        grid_add(grid, 0,
                 VALUES(TEXT(name), NUMBER(spread.sum), NUMBER(spread_mean(spread)),
                        NUMBER(spread.min), NUMBER(spread.min_at), NUMBER(spread.max),
                        NUMBER(spread.max_at)))
            ->colour = colour;
}

void add_rank_figures(Page *page)
{
    const Balance *balance = balance_of(page->run, 0);
    if (!balance || balance->ranks.count < 2 || timed_ranks_source(page->run) != balance->source)
        return;
    Pool *pool = page->pool;
    Grid grid = grid_new(page, columns);
    add_row(&grid, balance, "Wallclock", "plain", RANK_VALUES(pool, balance, wall));
    add_row(&grid, balance, "Computation", "Computation", RANK_VALUES(pool, balance, computing));
    add_row(&grid, balance, "In MPI", "MPI", RANK_VALUES(pool, balance, mpi));
    add_row(&grid, balance, "In I/O", "IO", RANK_VALUES(pool, balance, io));
    add_row(&grid, balance, "User CPU", "Math", RANK_VALUES(pool, balance, user));
    add_row(&grid, balance, "System CPU", "System", RANK_VALUES(pool, balance, system));
    grid_draw(&grid, add_panel(page, "rank-figures", "Times over Ranks", WIDE, balance->source),
              "rank_figures",
              "figure mean_seconds* seconds min_seconds:min_rank max_seconds:max_rank");
}
