/* The inside of Samples, for the files of store/write/samples/ alone. */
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
    double sampled_sleep; /* seconds, by its off-CPU samples */
    bool is_sampled;
    bool is_kept; /* set by samples_finish(): it gets a row */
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
    LIST(SampledThread) threads; /* by number; the first stands for none */
    LIST(SourceLine) lines;      /* likewise */
    LIST(SampledHost) hosts;     /* those that have switch records */

    /* These four are keyed by thread and call path. */
    WeightMap by_thread, visits, asleep, gaps;
    WeightEntries rests;  /* by thread and example path; see rollup.h */
    WeightMap by_cpu;     /* thread and CPU */
    WeightMap by_line;    /* function and line */
    WeightMap by_address; /* function and offset */
    Sites sites;

    Amount all;
    double whole;            /* the weight that shares are parts of */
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

/* The node in which a sample's stack ends. */
uint32_t path_of(Samples *samples, const Sample *sample);

/* The category of the samples that end in a node. It is final once all frames have been seen. */
static inline Category node_category(const Samples *samples, const StackNode *node)
{
    return stack_final_class(node->class, samples->tree.classifier).category;
}

static inline bool has_focus(const Samples *samples)
{
    return samples->filter.wanted.is_in_focus != NULL;
}

/* As samples_add_switch(), but past the filter. */
void record_switch(Samples *samples, const ThreadSwitch *change);

/* Notes what a thread did between its previous sample and one that ends in that path. */
void record_unsampled(Samples *samples, uint32_t thread, Unsampled between, uint32_t path);

/* Adds a sample that has places to the sites. */
void record_sites(Samples *samples, const Sample *sample);

/* That of the longest thread; MISSING if there are no threads. */
double longest_weight(const Samples *samples);

/* `times` is what by_thread held. This writes node, process, thread and the tables of CPUs. */
void write_threads(Samples *samples, WeightEntries times);

/* Writes module, call_path and call_path_time. Says for each function if a written path has it. */
const bool *write_call_paths(Samples *samples, WeightEntries times);

/* Writes function, line_time and address_time. Says for each function if it is a hottest one. */
const bool *write_functions(Samples *samples, WeightEntries times, const bool *is_used);

/* Makes the unit's seconds final. The threads' schedules must be finished. */
void settle_seconds(Samples *samples);

void write_measures(const Samples *samples);

#endif
