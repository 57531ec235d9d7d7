/*
 * The facts about one recorded process tree, such as its command, machine and resource usage, and
 * their conversion to and from JSON. An unknown number is MISSING and an unknown text is NULL, and
 * both are left out of the JSON. docs/record.md explains each key.
 */
#ifndef INGEST_RECORD_FACTS_H
#define INGEST_RECORD_FACTS_H

#include "base/error.h"
#include "base/list.h"
#include "base/number.h"

typedef struct {
    const char *name, *value;
} Setting;

typedef LIST(Setting) Settings;

/* The time for which a thread was found asleep in one system call. */
typedef struct {
    const char *call;
    const char *target; /* "file", "pipe", "socket" or "device" for a read or write; else NULL */
    double seconds;
    double sightings; /* the number of polls that found it there */
} SleepFacts;

typedef struct {
    double pid, tid;
    const char *name;
    const char *cpus;                      /* its affinity when it was last seen, such as "0-3,8" */
    double running_seconds, ready_seconds; /* on a core; waiting for a core */
    LIST(SleepFacts) sleeps;
} ThreadFacts;

typedef struct {
    const char *event;
    double count;           /* scaled up if the counter was multiplexed */
    double running_percent; /* the share of the time for which it was really counted */
} CounterFacts;

/* The resource usage, summed over all threads of the process tree. */
typedef struct {
    double user_seconds, system_seconds, ready_seconds;
    double page_faults, major_faults;
    double sleeps, preemptions;
    double read_bytes, written_bytes, read_calls, write_calls;
    double storage_read_bytes, storage_written_bytes;
    double memory_bytes; /* the peak */
} Usage;

typedef struct {
    double rank, ranks;
    const char *host, *user, *job, *command, *program;
    double pid;
    double started; /* Unix time */
    double wall_seconds;

    /* Both are MISSING while the program runs, and stay so if hpcbrief itself is killed. */
    double exit_status, signal;
    double interruption; /* a signal that asked it to end, whether or not it obeyed */

    Usage usage;
    const char *cpus; /* its affinity at the start */
    double node_cpus, threads_per_core, node_load;
    double given_cpus; /* the CPUs that were allocated to the job on this node */
    Settings machine, environment;
    LIST(ThreadFacts) threads;
    LIST(CounterFacts) counters;

    const char *sampler;          /* perf's options; NULL if sampling did not start */
    const char *sampling_problem; /* why samples are missing or end early, with a remedy */
    double sampling_hertz;
    double samples;  /* the number of samples in the file */
    double thinning; /* the most original samples that one kept sample stands for */
} Facts;

/* These return a record in which every field is unknown. */
Facts facts_new(void);
Usage usage_new(void);

static inline bool facts_have_end(const Facts *facts)
{
    return known(facts->exit_status) || known(facts->signal);
}

const char *facts_to_json(Pool *pool, const Facts *facts);

typedef struct {
    Facts facts;
    bool is_newer; /* The file has a newer version of the format than this hpcbrief reads. */
} ParsedFacts;

/*
 * Parses a file of facts, whose `name` is used in messages. It fails if the file is damaged or of a
 * newer version, and `is_newer` tells the two cases apart.
 */
bool facts_from_json(Pool *pool, const char *json, const char *name, ParsedFacts *parsed,
                     Error *error);

#endif
