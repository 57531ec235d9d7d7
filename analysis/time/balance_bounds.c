#include "analysis/time/balance_bounds.h"

#include "analysis/run_store.h"

static const void *compute_bounds(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    double ranks = source_measure(run, source, MEASURE_RANKS_DECLARED);
    double wall = source_measure(run, source, MEASURE_WALL_SECONDS);
    double least = source_measure(run, source, MEASURE_LEAST_MPI_SECONDS);
    double mean = source_measure(run, source, MEASURE_MEAN_WALL_SECONDS) -
                  source_measure(run, source, MEASURE_MPI_SECONDS) / ranks;
    double low = source_measure(run, source, MEASURE_LEAST_WALL_SECONDS) - least;
    if (!(ranks > 1 && mean >= 0 && known(low + wall)))
        return NULL;
    BalanceBounds *bounds = NEW(run->pool, BalanceBounds);
    *bounds = (BalanceBounds){source,
                              wall,
                              mean,
                              fmax(low, mean),
                              fmax(wall - least, mean),
                              least,
                              source_measure(run, source, MEASURE_LEAST_MPI_RANK)};
    return bounds;
}

const BalanceBounds *balance_bounds_of(Run *run)
{
    const Source *source = run_source(run, "measure WHERE key = 'least_mpi_seconds'");
    return source ? run_memo(run, compute_bounds, source, 0) : NULL;
}
