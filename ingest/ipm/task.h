/*
 * The contents of one piece of an IPM log (see split.h), which is usually one rank's <task>. The
 * figures are as IPM wrote them: nothing is corrected or combined here.
 */
#ifndef INGEST_IPM_TASK_H
#define INGEST_IPM_TASK_H

#include "store/write/calls.h"

enum { IPM_DEPTH_LIMIT = 200 }; /* for nested elements; a nested region takes two levels */

#define NO_PARENT SIZE_MAX

typedef struct {
    const char *label;
    size_t parent; /* an index into the task's regions, like each `region` below */
    double id;
    ProcessTime time;
    double gflop;
} IpmRegion;

typedef struct {
    size_t region;
    Span name;
    double count, seconds, bytes;
} IpmFunc;

typedef struct {
    size_t region;
    Span name;
    double value;
} IpmCounter;

typedef struct {
    Span name;
    double region; /* an id in 2.x, a position in 0.98 */
    double bytes, peer, count, seconds, min_seconds, max_seconds;
    Span pointer; /* the address of a GPU kernel */
} IpmEntry;

typedef struct {
    Span name;
    const char *module;
} IpmWrapped;

typedef struct {
    const char *address, *name;
} IpmKernel;

typedef struct {
    Pool *pool;
    bool is_task, is_copy, has_hash;
    const char *version, *cookie, *user, *group, *job, *code, *host, *system, *adapter;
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

/* Both modes give the same result, which a test checks. */
typedef enum { PARSE_QUICKLY, PARSE_ALL_WITH_LIBXML2 } TaskParsing;

/* Call this once before task_parse() runs in several threads. */
void task_prepare_threads(void);

/*
 * Parses a piece into `task`, whose memory is from the pool and which points into `xml`. Returns 0,
 * or the line within the piece on which it is not well-formed.
 */
size_t task_parse(Task *task, Pool *pool, Span xml, TaskParsing parsing);

static inline bool task_is_version_2(const Task *task)
{
    return !task->version || task->version[0] != '0';
}

#endif
