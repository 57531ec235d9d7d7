/*
 * An account gives every second of every worker a state, so that each worker's states add up to the
 * length of the run. This module makes the account of a source that has samples or timers of code;
 * account.h chooses among the sources of a run. docs/model.md describes the model.
 */
#ifndef ANALYSIS_TIME_THREAD_ACCOUNT_H
#define ANALYSIS_TIME_THREAD_ACCOUNT_H

#include "analysis/time/contention.h"

typedef struct {
    const Source *source;
    const Places *places; /* NULL where only whole ranks or jobs were measured */
    double length;
    bool is_timed; /* If this is false, the length and all other times are only sample weights. */

    /* The times come from timers around the code, so they include sleep and the kernel. */
    bool is_measured;

    bool has_switches; /* The profile has the scheduler's switch records. */
    bool has_waits; /* Without switch records, the kernel still counted the time without a core. */
    bool has_clock; /* A clock drove the samples, so the gaps between them have a meaning. */
    bool has_logged_io; /* most of its I/O is known only from a log of files */
    Workers workers;    /* at least one, ordered by team */
    size_t team_count;
    HostLoads hosts;
} Account;

/*
 * Returns NULL if the source has no threads and no shares, or no time in them. The run owns the
 * result.
 */
const Account *thread_account(Run *run, const Source *source);

/*
 * Returns the mean time in a state over the workers. The means of all states add up to the length.
 */
double account_mean(const Account *account, State state);

/* The mean of the workers' `polling_seconds`. */
double account_polling_seconds(const Account *account);

/* Returns the part of a worker's time that has no state yet, while an account is being made. */
double account_unassigned(const Account *account, const Worker *worker);

/* Returns the CPU time of all the workers together. */
double account_cpu_seconds(const Account *account);

/*
 * Tells whether the account knows the time in the kernel, from samples there or from gaps between
 * samples.
 */
bool account_sees_kernel(const Account *account);

/* Returns the time for which even the worker that ran longest was not on a CPU. */
double account_off_cpu(const Account *account);

bool account_calls_mpi(const Account *account);

/* Returns the worker that is busy for longest. */
const Worker *account_busiest(const Account *account);

/* Returns the workers of this worker's team, including itself. */
Workers account_team(const Account *account, const Worker *worker);

/* These return the team's worker that is busy for longest, and the one that is longest in MPI. */
const Worker *team_busiest(Workers team);
const Worker *team_mpi_caller(Workers team);

/*
 * Returns a worker that stands for a whole rank. It has the states of the team's busiest worker,
 * except that its waiting counts as MPI for as long as another worker of the team is in MPI.
 */
Worker team_states(Workers team);

#endif
