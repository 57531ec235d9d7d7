/*
 * An account gives every second of every worker a state, so that each worker's states add up to the
 * length of the run. This module makes the account of a source that tells threads or their code
 * apart; account.h chooses among the sources of a run. docs/model.md describes the model.
 */
#ifndef ANALYSIS_TIME_THREAD_ACCOUNT_H
#define ANALYSIS_TIME_THREAD_ACCOUNT_H

#include "analysis/time/contention.h"

typedef struct {
    const Source *source;
    const Places *places; /* NULL where only whole ranks or jobs were measured */
    double length;
    bool is_timed;      /* if not, the length and all other times are only weights */
    bool is_measured;   /* by timers around the code, whose times include sleep and the kernel */
    bool has_switches;  /* the scheduler's records */
    bool has_waits;     /* Without those, the kernel still counted the time without a core. */
    bool has_clock;     /* a clock drove the samples, so the gaps between them tell something */
    bool has_logged_io; /* most of its I/O is known only from a log of files */
    Workers workers;    /* at least one, by team */
    size_t team_count;
    HostLoads hosts;
} Account;

/* NULL if the source has no threads and no shares, or no time in them. The run owns it. */
const Account *thread_account(Run *run, const Source *source);

/* The mean over the workers. The means of all states add up to the length. */
double account_mean(const Account *account, State state);

/* The mean of the workers' `polling_seconds`. */
double account_polling_seconds(const Account *account);

/* While an account is being made: the time of a worker that has no state yet. */
double account_unassigned(const Account *account, const Worker *worker);

/* The time for which all its workers together were on a CPU. */
double account_cpu_seconds(const Account *account);

/* Whether it has the time in the kernel, from samples there or from the lack of them. */
bool account_sees_kernel(const Account *account);

/* The time for which even the worker that ran longest was not on a CPU. */
double account_off_cpu(const Account *account);

bool account_calls_mpi(const Account *account);

/* The worker that is busy for longest. */
const Worker *account_busiest(const Account *account);

/* The workers of the same team as this one, which they include. */
Workers account_team(const Account *account, const Worker *worker);

#endif
