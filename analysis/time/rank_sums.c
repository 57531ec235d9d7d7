#include "analysis/time/rank_sums.h"

#include "analysis/run_store.h"

static const void *load_sums(Run *run, const void *subject, int64_t region)
{
    const Source *source = subject;
    RankSums *sums = NEW(run->pool, RankSums);
    *sums =
        (RankSums){MISSING, MISSING, MISSING, MISSING, MISSING, MISSING, MISSING, MISSING, MISSING};
    bool all_have_flops = true;
    EACH_ROW (row, run->store,
              "SELECT wall_seconds, user_seconds, system_seconds, mpi_seconds, io_seconds, flops"
              " FROM process_time WHERE source = ? AND region = ?",
              VALUES(NUMBER(source->id), NUMBER(region))) {
        double wall, user, system, mpi, io, flops;
        query_read(&row, 0, run->pool, TEXTS(NULL),
                   NUMBERS(&wall, &user, &system, &mpi, &io, &flops));
        sums->ranks = add_known(sums->ranks, 1);
        sums->longest = fmax(sums->longest, wall);
        sums->user = add_known(sums->user, user);
        sums->system = add_known(sums->system, system);
        sums->mpi = add_known(sums->mpi, mpi);
        sums->io = add_known(sums->io, io);
        sums->cpu = add_known(sums->cpu, user + system);
        sums->flops = add_known(sums->flops, flops);
        all_have_flops &= known(flops);
        if (known(user + system + wall + mpi))
            sums->mpi_threads_cpu = add_known(sums->mpi_threads_cpu, fmin(user + system, wall));
    }
    if (!all_have_flops)
        sums->flops = MISSING;
    return sums;
}

const RankSums *rank_sums(Run *run, const Source *source, int64_t region)
{
    return run_memo(run, load_sums, source, region);
}
