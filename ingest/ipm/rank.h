/* Stores the measurements of IPM's tasks, corrected where the log misleads. */
#ifndef INGEST_IPM_RANK_H
#define INGEST_IPM_RANK_H

#include "ingest/ipm/task.h"
#include "store/write/counters.h"

/* What a name in the log stands for in the store; 0 until it is first used. */
typedef struct {
    const char *text;
    const char *module; /* by the call table */
    int64_t call;
    bool has_size, has_peer, has_false_peer, is_startup;
} IpmName;

/* Serves one job, and lives in its writer's pool. */
typedef struct {
    Writer *writer;
    CallWriter *calls;
    CounterWriter *counters;
    Interner names;
    LIST(IpmName) meanings; /* by name */
    int64_t size;
} RankWriter;

RankWriter rank_writer_new(Writer *writer, int64_t size, bool keep_events);

/* Notes the module to which a call belongs. */
void rank_writer_classify(RankWriter *ranks, const IpmWrapped *call);

/* Writes everything but the row of `process`, whose id it returns. The task is used up. */
int64_t rank_write(RankWriter *ranks, Task *task);

void rank_writer_finish(RankWriter *ranks);

#endif
