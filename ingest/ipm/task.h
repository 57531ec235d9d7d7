/* One piece of an IPM log as it was written: nothing is corrected or combined here. */
#ifndef INGEST_IPM_TASK_H
#define INGEST_IPM_TASK_H

#include "store/calls.h"

enum { IPM_DEPTH_LIMIT = 200 }; /* of elements; a nested region takes two */

#define NO_PARENT SIZE_MAX

typedef struct {
    const char *label;
    size_t parent; /* a place in the task's regions, as `region` is below */
    double id;
    ProcessTime time;
    double gflop;
} IpmRegion;

typedef struct {
    size_t region, name; /* names are numbered by the interner given to task_parse() */
    double count, seconds, bytes;
} IpmFunc;

typedef struct {
    size_t region, name;
    double value;
} IpmCounter;

typedef struct {
    size_t name;
    double region; /* an id in 2.x, a position in 0.98 */
    double bytes, peer, count, seconds, min_seconds, max_seconds;
    const char *pointer; /* to a GPU kernel */
} IpmEntry;

typedef struct {
    size_t name;
    const char *module;
} IpmWrapped;

typedef struct {
    const char *address, *name;
} IpmKernel;

typedef struct {
    Pool *pool;
    bool is_task, is_copy, has_hash;
    const char *version, *cookie, *user, *group, *job, *code, *host, *machine, *system, *adapter;
    const char *command, *executable, *file_type, *libraries, *cpu, *log_name;
    double rank, size, original, pid, flags, started, ended, hosts;
    double gflop, gbyte, threads, sent, received, joules;
    double cores, cpus, megahertz, log_seconds, report_seconds;
    ProcessTime time;
    Strings environment, modules;
    LIST(IpmRegion) regions; /* a parent comes before its children */
    LIST(IpmFunc) funcs;
    LIST(IpmCounter) counters;
    LIST(IpmEntry) hash;
    LIST(IpmKernel) kernels;
    LIST(IpmWrapped) calltable;
} Task;

/* Fills the task, from its pool. False, with the line in the piece, if it is not well-formed. */
bool task_parse(Task *task, Pool *pool, Span xml, Interner *names, size_t *bad_line);

static inline bool task_is_version_2(const Task *task)
{
    return !task->version || task->version[0] != '0';
}

#endif
