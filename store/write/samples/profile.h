/* Defines the fields of Samples. This header is private to store/write/samples/. */
#ifndef STORE_WRITE_SAMPLES_PROFILE_H
#define STORE_WRITE_SAMPLES_PROFILE_H

#include "store/write/samples/call_tree.h"
#include "store/write/samples/filter.h"
#include "store/write/samples/schedule.h"
#include "store/write/samples/slices.h"

typedef struct {
    ThreadKey key;
    const char *name;
    Amount amount;
    ThreadSchedule schedule;
    double sampled_sleep; /* in seconds, from its off-CPU samples */
    bool is_sampled;
    bool is_kept; /* samples_finish() sets this if the thread gets a row. */
} SampledThread;

typedef struct {
    const char *file;
    int64_t line;
} SourceLine;

typedef struct {
    const char *name; /* may be NULL */
    Occupancy *occupancy;
} SampledHost;

struct Samples {
    Writer *writer;
    Pool *pool;
    StackTree tree;
    Slices slices;
    FilterState filter;
    Interner names, thread_keys, line_keys, host_keys;
    LIST(SampledThread) threads; /* indexed by number; item 0 is a placeholder */
    LIST(SourceLine) lines;      /* indexed by number; item 0 is a placeholder */
    LIST(SampledHost) hosts;     /* the hosts that have context switch records */

    /* These four are keyed by thread and call path. */
    WeightMap by_thread, visits, asleep, gaps;
    WeightEntries rests;  /* by thread and example path; see rollup.h */
    WeightMap by_cpu;     /* keyed by thread and CPU */
    WeightMap by_line;    /* keyed by function and line */
    WeightMap by_address; /* keyed by function and offset */
    Sites sites;

    Amount all;
    double whole;            /* the weight that counts as 100 % */
    double one_frame_weight; /* of the samples that have no caller */
    double clock_origin;
    uint32_t last_seen; /* the thread of the last sample or switch */
    bool has_stacks, has_cut_stacks, has_visits, has_sampled_sleeps;
    SampleUnit unit; /* set by samples_finish() */
};

static inline bool key_is_idle_task(const ThreadKey *key)
{
    return key->tid == IDLE_TASK && !key->is_numbered;
}

/* Returns the node at which a sample's stack ends. */
uint32_t path_of(Samples *samples, const Sample *sample);

/*
 * Returns the category of the samples that end at a node. It may change until all frames have been
 * seen.
 */
static inline Category node_category(const Samples *samples, const StackNode *node)
{
    return stack_final_class(node->class, samples->tree.classifier).category;
}

static inline bool has_focus(const Samples *samples)
{
    return samples->filter.wanted.is_in_focus != NULL;
}

/* Does what samples_add_switch() does, but bypasses the filter. */
void record_switch(Samples *samples, const ThreadSwitch *change);

/* Notes what a thread did between its previous sample and the present one, which ends at `path`. */
void record_unsampled(Samples *samples, uint32_t thread, Unsampled between, uint32_t path);

/* Adds a sample to the sites. The sample must have `places`. */
void record_sites(Samples *samples, const Sample *sample);

/* Returns the heaviest thread's weight, or MISSING if there is none. The idle task is ignored. */
double longest_weight(const Samples *samples);

/*
 * Writes the tables node, process, thread and rank_share, and those of the CPUs. `times` holds the
 * entries that were taken from samples->by_thread.
 */
void write_threads(Samples *samples, WeightEntries times);

/*
 * Writes the tables module, call_path, call_path_time and call_path_rest. Returns a flag for each
 * function, which is set if a written path contains it.
 */
const bool *write_call_paths(Samples *samples, WeightEntries times);

/*
 * Writes the tables function, line_time and address_time. Returns a flag for each function, which
 * is set if it is among the hottest.
 */
const bool *write_functions(Samples *samples, WeightEntries times, const bool *is_used);

/* Decides how weights convert to seconds. The threads' schedules must be finished first. */
void settle_seconds(Samples *samples);

void write_measures(const Samples *samples);

#endif
