/* One job in an IPM log. It collects the tasks that belong to it, and becomes one source. */
#ifndef INGEST_IPM_JOB_H
#define INGEST_IPM_JOB_H

#include "ingest/ipm/rank.h"
#include "ingest/reader.h"

enum { IPM_RANK_LIMIT = 1 << 26 };

/* How often a kind of problem occurred, and the line of the first occurrence. */
typedef struct {
    size_t count, line;
} Problems;

static inline void note_problem(Problems *problems, size_t line)
{
    if (!problems->count++)
        problems->line = line;
}

/* A rank that was logged as a copy of another, which may come later in the log. */
typedef struct {
    double rank, original;
    size_t line;
} Copy;

/* The writer's pool owns it. */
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
    Problems stale, damaged, cut;
} Job;

/* Creates a job from the description in its first task. That task must still be added. */
Job *job_new(Writer *writer, const IngestOptions *options, const Task *first);

/* Adds a task or a copy of one. A task that cannot belong to this job is counted as stale. */
void job_add(Job *job, Task *task, size_t line);

/* Writes the totals over the ranks, and the warnings. `name` is the log's name, for messages. */
void job_finish(Job *job, const char *name);

#endif
