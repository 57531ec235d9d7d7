/*
 * Time by rank, and the POP efficiencies that follow from it. A rank's useful time is its time
 * outside MPI, and the longest rank's wall time W splits into three:
 *
 *     W = mean useful + (largest useful - mean useful) + (W - largest useful)
 *         computation    imbalance                        communication
 *
 * The time for which early ranks wait for a late one to start lowers the efficiencies, but is not
 * in communication_seconds, because no change to the program would save it.
 *
 * For sampled ranks, the times come from the account of their threads (thread_account.h). A rank's
 * useful time is then that of its busiest worker. Its wall time leaves out the time without a core,
 * asleep or unseen, because the account shows those separately.
 */
#ifndef ANALYSIS_TIME_BALANCE_H
#define ANALYSIS_TIME_BALANCE_H

#include "analysis/metric.h"
#include "analysis/spread.h"
#include "analysis/table.h"
#include "analysis/time/rank.h"

typedef struct {
    const Source *source;
    double length; /* the run's length, which is at least W */
    Ranks ranks;   /* The ranks that entered the region, in rank order. There is at least one. */
    const Rank *busiest;
    Spread wall, mpi, useful, computing; /* spreads over the ranks */
    bool is_sampled;                     /* The ranks come from the account of their threads. */
    bool has_notable_io;                 /* Some rank spends over 1 % of its time in I/O calls. */
    bool has_logged_io; /* The ranks' I/O time includes that from a log of files. */
    double imbalance_seconds, communication_seconds, launch_seconds;
    double
        startup_seconds; /* of the busiest rank, where timers measured MPI_Init and MPI_Finalize */
    double load_balance, communication_efficiency, parallel_efficiency;
} Balance;

/*
 * Returns the balance of a region, or of the whole run if `region` is 0. It is NULL if no source
 * has times by rank. The run owns it.
 */
const Balance *balance_of(Run *run, int64_t region);

/* Works like balance_of() for one source. */
const Balance *balance_in(Run *run, const Source *source, int64_t region);

/* Returns an array in the pool with one field of every rank: RANK_VALUES(pool, balance, useful). */
#define RANK_VALUES(pool, balance, field) rank_values(pool, balance, offsetof(Rank, field))
double *rank_values(Pool *pool, const Balance *balance, size_t offset);

/* Returns the index of a process in Balance.ranks, or NOT_FOUND. */
size_t balance_find(const Balance *balance, int64_t process);

/* Returns the index of the rank with that number, or NOT_FOUND. The number may be MISSING. */
size_t balance_find_rank(const Balance *balance, double number);

extern const MetricSpec balance_metrics[];
extern const TableSpec ranks_table;

/*
 * Returns the first source that timed whole ranks, as opposed to sampling their threads, or NULL.
 */
const Source *timed_ranks_source(Run *run);

#endif
