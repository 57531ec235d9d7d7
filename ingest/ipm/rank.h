/* Stores the measurements of IPM's tasks, corrected where the log misleads. */
#ifndef INGEST_IPM_RANK_H
#define INGEST_IPM_RANK_H

#include "ingest/ipm/task.h"
#include "store/write/counters.h"

/* What is known about a name in the log. `call` is 0 until the name is first used as a call. */
typedef struct {
    const char *text;
    const char *module; /* according to the call table */
    int64_t call;
    bool has_size, has_peer, has_false_peer, is_startup;
} IpmName;

/* Writes the ranks of one job. The writer's pool owns it. */
typedef struct {
    Writer *writer;
    CallWriter *calls;
    CounterWriter *counters;
    Interner names;
    LIST(IpmName) meanings; /* indexed by the number in `names` */
    int64_t size;
} RankWriter;

RankWriter rank_writer_new(Writer *writer, int64_t size, bool keep_events);

/* Notes the module to which a call belongs. */
void rank_writer_classify(RankWriter *ranks, const IpmWrapped *call);

/*
 * Writes everything except the row of `process`, and returns the id for that row. It modifies the
 * task, which cannot be used for this again.
 */
int64_t rank_write(RankWriter *ranks, Task *task);

void rank_writer_finish(RankWriter *ranks);

#endif
