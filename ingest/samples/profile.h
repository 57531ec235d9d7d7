/* The inside of Samples, for the files of ingest/samples/ alone. */
#ifndef INGEST_SAMPLES_PROFILE_H
#define INGEST_SAMPLES_PROFILE_H

#include "ingest/samples/slices.h"
#include "ingest/samples/tree.h"

typedef struct {
    ThreadKey key;
    const char *name;
    Amount amount;
    double first, last; /* the times of its samples; may be missing */
    bool is_sampled;
} SampledThread;

typedef struct {
    const char *file;
    int64_t line;
} SourceLine;

struct Samples {
    Writer *writer;
    Pool *pool;
    StackTree tree;
    Slices slices;
    Interner names, thread_keys, line_keys;
    LIST(SampledThread) threads; /* by number; the first stands for none */
    LIST(SourceLine) lines;      /* likewise */
    WeightMap by_thread;         /* and node */
    WeightMap by_line;           /* function and line */
    Amount all;
    double whole;            /* the weight that shares are parts of */
    double one_frame_weight; /* of the samples that have no caller */
    bool has_stacks, has_cut_stacks;

    /* These are set by samples_finish(). */
    SampleUnit unit;
    Category yield;        /* what CATEGORY_YIELD turned out to be */
    double longest_weight; /* of a thread */
};

static inline Category node_category(const Samples *samples, const StackNode *node)
{
    return node->state.category == CATEGORY_YIELD ? samples->yield : node->state.category;
}

/* Writes node, process, thread and category_share. `times` is what by_thread held. */
void write_threads(Samples *samples, WeightMapEntries times);

/* Writes function, function_time and line_time. Says for each function if it is a hottest one. */
const bool *write_functions(Samples *samples, WeightMapEntries times);

#endif
