#include "ingest/mpip/times.h"

#define ROUNDING 1.02   /* times have three digits */
#define CLOCK_SECONDS 2 /* the start and the stop are whole seconds */
#define SUMMER_TIME_SECONDS 3600
#define LEAST_PROFILED_SHARE 0.01 /* MPI_Pcontrol can leave out much of a run, but hardly more */

static const char *contradiction(const MpipReport *report, double span)
{
    Pool *pool = report->writer->pool;
    double longest = report->longest.wall;
    EACH (rank, report->ranks) {
        if (rank->mpi > ROUNDING * rank->wall)
            return pool_printf(pool, "rank %td spends %g s in MPI, in a run of %g s",
                               rank - report->ranks.items, rank->mpi, rank->wall);
        longest = fmax(longest, rank->wall);
    }
    if (report->sum.mpi > ROUNDING * report->sum.wall)
        return pool_printf(pool, "the ranks spend %g s in MPI, out of %g s", report->sum.mpi,
                           report->sum.wall);
    double slack = CLOCK_SECONDS + (ROUNDING - 1) * longest;
    bool is_too_long = longest > span + slack;
    bool is_too_short = !report->starts_disabled && span > CLOCK_SECONDS &&
                        longest < LEAST_PROFILED_SHARE * (span - CLOCK_SECONDS);
    bool has_clock_changed =
        fabs(fabs(longest - span) - SUMMER_TIME_SECONDS) <= slack && longest > 0 && span != 0;
    if ((is_too_long || is_too_short) && !has_clock_changed)
        return pool_printf(pool,
                           "the longest rank runs for %g s, but the report's start and stop "
                           "are %.0f s apart",
                           longest, span);
    return NULL;
}

void mpip_check_times(MpipReport *report, const char *name)
{
    Writer *writer = report->writer;
    double span = report->stopped - writer->started;
    const char *fault = contradiction(report, span);
    if (!fault)
        return;
    writer_warn(writer, "impossible-times",
                "%s: %s. The ranks' times cannot be true, so they are left out. Build mpiP with "
                "another timer, or profile a run in which one thread calls MPI.",
                name, fault);
    const MpipTime unknown = {.wall = MISSING, .mpi = MISSING};
    EACH (rank, report->ranks)
        *rank = unknown;
    report->longest = report->shortest = report->mean = report->sum = unknown;
    writer_measure(writer, MEASURE_WALL_SECONDS, span > 0 ? span : MISSING);
}
