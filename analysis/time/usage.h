/*
 * What the operating system counted for each process tree of a job that `hpcbrief record` ran. Any
 * figure may be missing. The run owns all results.
 */
#ifndef ANALYSIS_TIME_USAGE_H
#define ANALYSIS_TIME_USAGE_H

#include "analysis/table.h"

/* The time for which threads were found asleep in one system call. */
typedef struct {
    const char *name;
    const char *target; /* "file", "pipe", "socket" or "device"; may be NULL */
    double seconds, sightings;
} SleepCall;

typedef LIST(SleepCall) SleepCalls;

typedef struct TreeUsage TreeUsage;

typedef struct {
    const TreeUsage *tree;
    bool is_main;
    const char *cpus; /* the CPUs on which it may run; may be NULL */
    double running, ready;
    SleepCalls sleeps;
} ThreadUsage;

/* A process tree is a rank with all the processes that it started, or a whole job without ranks. */
struct TreeUsage {
    int64_t node;
    const char *host, *cpus; /* either may be NULL */
    double rank, wall, user, system, ready, sleeps, preemptions;
    LIST(const ThreadUsage *) threads;
};

typedef LIST(TreeUsage *) TreeUsages;

/* Returns the process trees of a source, in rank order. Most sources have none. */
TreeUsages tree_usages(Run *run, const Source *source);

/* Returns the usage of the sampled thread with that id in the store, or NULL if it was not seen. */
const ThreadUsage *thread_usage(Run *run, const Source *source, int64_t thread);

/* Returns the thread that ran longest, or NULL if none was seen. */
const ThreadUsage *busiest_thread_usage(const TreeUsage *tree);

/*
 * Tells whether a thread ran for long enough, compared with the tree's busiest, to be one of its
 * workers.
 */
bool thread_usage_is_substantial(const ThreadUsage *thread, const ThreadUsage *busiest);

/*
 * The shares of the system time that probably went to page faults and to I/O. They are estimated
 * from the source's counts of faults and of I/O calls. Both are 0 if those counts explain too
 * little of the time.
 */
typedef struct {
    double faults, io;
} WaysIn;

WaysIn counted_ways_in(Run *run, const Source *source);

/* These tables have each tree's figures, and the calls in which its threads slept. */
extern const TableSpec usage_table, sleep_calls_table;

#endif
