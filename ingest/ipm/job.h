/* One job in an IPM log: it takes the tasks that belong to it, and becomes one source. */
#ifndef INGEST_IPM_JOB_H
#define INGEST_IPM_JOB_H

#include "ingest/ipm/rank.h"
#include "ingest/reader.h"

enum { IPM_RANK_LIMIT = 1 << 26 };

/* How often something went wrong, and on which line first. */
typedef struct {
    size_t count, line;
} Mishaps;

static inline void mishap(Mishaps *mishaps, size_t line)
{
    if (!mishaps->count++)
        mishaps->line = line;
}

/* A rank that was logged as a copy of another, which may come later in the log. */
typedef struct {
    double rank, original;
    size_t line;
} Copy;

/* Lives in its writer's pool. */
typedef struct {
    Writer *writer;
    const IngestOptions *options;
    RankWriter ranks;
    Interner seen;
    bool is_version_2, has_executable, has_environment;
    bool is_interrupted, is_unfinished, lost_counters, has_cut_hosts;
    size_t with_hash;
    LIST(Copy) copies;
    double started, ended;
    Mishaps stale, damaged, cut;
} Job;

/* `first` describes the job, and is yet to be added. */
Job *job_new(Writer *writer, const IngestOptions *options, const Task *first);

/* A task or a copy of one. If it cannot be of this job, it is counted as stale. */
void job_add(Job *job, Task *task, size_t line);

/* Writes the roll-ups and the warnings; `name` is the log's. */
void job_finish(Job *job, const char *name);

#endif
