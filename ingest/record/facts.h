/*
 * What the system knows about one recorded process tree, and its form as JSON. A number that is not
 * known is MISSING, a text NULL, and either is absent from the JSON. docs/record.md has each key.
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
    const char *target; /* "file", "pipe", "socket" or "device", for a call that could be on any */
    double seconds;
    double sightings; /* how often it was found there */
} SleepFacts;

typedef struct {
    double pid, tid;
    const char *name;
    const char *cpus; /* on which it was last allowed to run, such as "0-3,8" */
    double running_seconds, ready_seconds;
    LIST(SleepFacts) sleeps;
} ThreadFacts;

typedef struct {
    const char *event;
    double count;           /* scaled up to the whole time */
    double running_percent; /* of the time in which it was really counted */
} CounterFacts;

/* The sums over all threads of the tree. */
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

    /* While it runs, and if its recorder was killed, it has neither a status nor a signal. */
    double exit_status, signal;
    double interruption; /* a signal that asked it to end, whether or not it obeyed */

    Usage usage;
    const char *cpus; /* on which it was allowed to start */
    double node_cpus, threads_per_core, node_load;
    double given_cpus; /* that a batch system or the user set aside for the job on this node */
    Settings machine, environment;
    LIST(ThreadFacts) threads;
    LIST(CounterFacts) counters;

    const char *sampler;          /* perf's options; NULL if there are no samples */
    const char *sampling_problem; /* why samples are missing or end early, with a remedy */
    double sampling_hertz;
    double samples;  /* in the file */
    double thinning; /* the most samples that one in the file stands for */
} Facts;

/* These start with nothing known. */
Facts facts_new(void);
Usage usage_new(void);

static inline bool facts_have_end(const Facts *facts)
{
    return known(facts->exit_status) || known(facts->signal);
}

const char *facts_to_json(Pool *pool, const Facts *facts);

/* `name` is for messages. A newer version fails too, and sets `is_newer`. */
typedef struct {
    Facts facts;
    bool is_newer;
} ParsedFacts;

bool facts_from_json(Pool *pool, const char *json, const char *name, ParsedFacts *parsed,
                     Error *error);

#endif
