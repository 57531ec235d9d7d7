/*
 * Adds up the samples of any profiler, and writes them as nodes, processes, threads, categories,
 * functions, lines, call stacks and time slices. Its memory grows with the distinct stacks and
 * threads, never with the samples. It lives in the writer's pool, and copies what it is given.
 *
 * A reader numbers each thread, frame and line once, and then adds samples made of those numbers.
 * Nothing reaches the store before samples_finish().
 */
#ifndef INGEST_SAMPLES_SAMPLES_H
#define INGEST_SAMPLES_SAMPLES_H

#include "store/write/writer.h"

typedef struct Samples Samples;

/* Threads with the same host, rank and pid make one process. A number may be MISSING. */
typedef struct {
    const char *host; /* may be NULL */
    double rank, pid, tid;
} ThreadKey;

typedef struct {
    Span symbol; /* without an offset, mangled or not; empty if it was not resolved */
    Span object; /* the path of its executable or library; empty if unknown */
    bool is_kernel;
    bool is_inlined; /* into the next frame of its stack */
} Frame;

typedef struct {
    uint32_t thread;        /* 0 if the profile does not tell threads apart */
    const uint32_t *frames; /* the innermost first */
    size_t depth;           /* may be 0 */
    uint32_t line;          /* that was running; 0 if unknown */
    double weight;
    double count; /* of the samples that this stands for; may be MISSING */
    double time;  /* in seconds from about the start of the run; may be MISSING */
} Sample;

typedef struct {
    const char *event;         /* what was sampled; NULL if unknown */
    double seconds_per_weight; /* may be MISSING */
    bool is_time;              /* weights stand for time, as those of clocks and cycles do */
    bool is_share;             /* weights are mere percentages, so their sum is no measure */
    bool lacks_symbols;        /* the profile leaves out all names, so none counts as unresolved */
    bool lacks_kernel;         /* only user code was sampled */
} SampleUnit;

Samples *samples_new(Writer *writer);

/* The same arguments give the same number, from 1. */
uint32_t samples_thread(Samples *samples, ThreadKey key);
uint32_t samples_frame(Samples *samples, Frame frame);
uint32_t samples_line(Samples *samples, Span file, int64_t line);

/* The last name is kept. */
void samples_name_thread(Samples *samples, uint32_t thread, Span name);

void samples_add(Samples *samples, const Sample *sample);

/* For a profile that has no stacks but inclusive times: adds to that of a frame's function. */
void samples_add_total(Samples *samples, uint32_t frame, double weight);

/* For a profile that lists only a part of what was sampled: the weight that shares are parts of. */
void samples_set_whole(Samples *samples, double weight);

/* How many distinct things are held. */
typedef struct {
    size_t functions, threads, call_paths;
} SampleCensus;

SampleCensus samples_census(const Samples *samples);

/* For times that turn out to be wrong: no slices and no wall time are written. */
void samples_forget_times(Samples *samples);

/* Forgets the samples added so far. Numbers stay valid. */
void samples_clear(Samples *samples);

/*
 * Writes all that has samples, and these measures where they are known: samples, sample_weight,
 * seconds_per_weight, samples_are_time (0 or 1), cpu_seconds, profiled_seconds, wall_seconds (from
 * the first sample to the last), unresolved_percent (of the weight: leaves without a name, outside
 * MPI and OpenMP), one_frame_percent (only if there are stacks), lacks_kernel, listed_percent and
 * those of the slices.
 * Unless the writer has an app, it gets the name of the busiest process.
 */
void samples_finish(Samples *samples, SampleUnit unit);

#endif
