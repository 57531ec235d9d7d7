#include "analysis/time/balance_bounds.h"

static const void *compute_bounds(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    double ranks = source_measure(run, source, "ranks_declared");
    double wall = source_measure(run, source, "wall_seconds");
    double least = source_measure(run, source, "least_mpi_seconds");
    double mean = source_measure(run, source, "mean_wall_seconds") -
                  source_measure(run, source, "mpi_seconds") / ranks;
    double low = source_measure(run, source, "least_wall_seconds") - least;
    if (!(ranks > 1 && mean >= 0 && known(low + wall)))
        return NULL;
    BalanceBounds *bounds = NEW(run->pool, BalanceBounds);
    *bounds = (BalanceBounds){source,
                              wall,
                              mean,
                              fmax(low, mean),
                              fmax(wall - least, mean),
                              least,
                              source_measure(run, source, "least_mpi_rank")};
    return bounds;
}

const BalanceBounds *balance_bounds_of(Run *run)
{
    const Source *source = run_source(run, "measure WHERE key = 'least_mpi_seconds'");
    return source ? run_memo(run, compute_bounds, source, 0) : NULL;
}
