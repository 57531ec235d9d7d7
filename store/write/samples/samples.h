/*
 * The writer of call paths. It adds up the samples or timers of any profiler, and writes them as
 * nodes, processes, threads, functions, call paths, lines, addresses and time slices. Its memory
 * grows with the distinct stacks and threads, never with the samples. It lives in the writer's
 * pool, and copies what it is given.
 *
 * A reader numbers each thread, frame and line once, and then adds samples made of those numbers.
 * Nothing reaches the store before samples_finish().
 */
#ifndef STORE_WRITE_SAMPLES_SAMPLES_H
#define STORE_WRITE_SAMPLES_SAMPLES_H

#include "store/write/samples/sites.h"
#include "store/write/writer.h"

typedef struct Samples Samples;

/* A deeper stack loses its outermost callers. */
enum { STACK_DEPTH_LIMIT = 1024 };

/* Threads with the same host, rank and pid make one process. A number may be MISSING. */
typedef struct {
    const char *host; /* may be NULL */
    double rank, pid, tid;
    bool is_numbered; /* `tid` is its place in its process, from 0, and not the system's id */
} ThreadKey;

typedef struct {
    Span symbol; /* without an offset, mangled or not; empty if it was not resolved */
    Span object; /* the path of its executable or library; empty if unknown */
    bool is_kernel;
    bool is_inlined; /* into the next frame of its stack */
    CodeType type;
    const char *location; /* in the source, as function.location has it; may be NULL */
    const char
        *category; /* a category_name(), if the tool itself knows what kind of code this is */
} Frame;

typedef struct {
    uint32_t thread;        /* 0 if the profile does not tell threads apart */
    const uint32_t *frames; /* the innermost first */
    size_t depth;           /* may be 0 */
    uint32_t line;          /* that was running; 0 if unknown */
    double weight;
    double count; /* of the samples that this stands for; may be MISSING */
    double time;  /* in seconds from about the start of the run; may be MISSING */

    /* Optional, and zero if not known. */
    double clock_seconds;     /* the CPU time between two samples, if a clock drives them */
    double visits;            /* the times that an instrumented call path was entered */
    uint32_t cpu;             /* plus 1 */
    uint32_t offset;          /* plus 1: see the table address_time */
    const FramePlace *places; /* by frame, if the code is to be looked up in its executable */
} Sample;

typedef enum { SWITCH_IN, SWITCH_PREEMPTED, SWITCH_TO_SLEEP } SwitchKind;

/* The scheduler gave a thread a CPU, or took it away. */
typedef struct {
    uint32_t thread;
    SwitchKind kind;
    double time; /* as that of a sample */
    double cpu;  /* may be MISSING */

    /* It stands for all switches since the thread's last record, of which so many were of each
     * kind. */
    bool is_summary;
    double sleeps, preemptions;
} ThreadSwitch;

typedef struct {
    const char *event;         /* what was sampled; NULL if unknown */
    double seconds_per_weight; /* may be MISSING */
    bool is_time;              /* weights stand for time, as those of clocks and cycles do */
    bool is_share;             /* weights are mere percentages, so their sum is no measure */
    bool lacks_symbols;        /* the profile leaves out all names, so none counts as unresolved */
    bool lacks_kernel;         /* only user code was sampled */
    bool is_clock;             /* a clock drove the samples, and they have their clock_seconds */
    bool is_cycles;            /* the seconds are an estimate, unless there are switch records */
    bool is_sleep;             /* weights stand for time off the CPU */
    bool is_elapsed; /* weights are seconds that passed, on a CPU or not, and stacks are whole */
} SampleUnit;

/* The part of a profile that is to be kept. */
typedef struct {
    double from, to; /* times as those of samples; `to` is excluded, and may be INFINITY */

    /* Optional. Only the stacks through a function whose name or symbol it accepts are kept. */
    bool (*is_in_focus)(const void *context, const char *name);
    const void *context;
} SampleFilter;

Samples *samples_new(Writer *writer);

/*
 * Call it before anything is added. A stretch of time is written as if the recording had begun and
 * ended there. A focus has no elapsed time and no time between samples, since those have no stacks.
 */
void samples_set_filter(Samples *samples, SampleFilter filter);

/* The same arguments give the same number, from 1. */
uint32_t samples_thread(Samples *samples, ThreadKey key);
uint32_t samples_frame(Samples *samples, Frame frame);
uint32_t samples_line(Samples *samples, Span file, int64_t line);

/* A frame's number is twice its function's, plus 1 if it is inlined. */
static inline uint32_t frame_function(uint32_t frame)
{
    return frame / 2;
}

static inline bool frame_is_inlined(uint32_t frame)
{
    return frame % 2;
}

/* The last name is kept. */
void samples_name_thread(Samples *samples, uint32_t thread, Span name);

/* Says whether the sample was kept, as it is unless there is a filter. */
bool samples_add(Samples *samples, const Sample *sample);

/* A thread's switches and samples must come in the order of their times. */
void samples_add_switch(Samples *samples, const ThreadSwitch *change);

/* A stack in which a thread slept, for `weight` seconds. Its time is not used. */
void samples_add_sleep(Samples *samples, const Sample *sample);

/* What the host's clock read at time 0 of the switches that follow. Ranks on a host share it. */
void samples_set_clock(Samples *samples, double origin);

/* The build id, in hexadecimal, of an executable or library. The first is kept. */
void samples_identify_module(Samples *samples, Span path, Span build_id);

/* For a profile that has inclusive times but no whole stacks: adds to that of a frame's function.
 */
void samples_add_total(Samples *samples, uint32_t frame, double weight);

/* For a profile that lists only a part of what was sampled: the weight that shares are parts of. */
void samples_set_whole(Samples *samples, double weight);

/* How many distinct things are held. */
typedef struct {
    size_t functions, threads, call_paths;
} SampleCensus;

SampleCensus samples_census(const Samples *samples);

/* The sums of the samples that were kept. */
typedef struct {
    double weight, count;
} SampleTotals;

SampleTotals samples_totals(const Samples *samples);

/* For times that turn out to be wrong: no slices and no wall time are written. */
void samples_forget_times(Samples *samples);

/* Forgets the samples added so far. Numbers stay valid. */
void samples_clear(Samples *samples);

/*
 * Writes all that has samples, and these measures where they are known: samples, sample_weight,
 * seconds_per_weight, samples_are_time (0 or 1), cpu_seconds, profiled_seconds, wall_seconds (from
 * the first sample or switch to the last), asleep_seconds, sleeps_are_sampled, unresolved_percent
 * (of the weight: leaves without a name, outside MPI and OpenMP), one_frame_percent (only if there
 * are stacks), lacks_kernel, listed_percent and those of the slices. Unless the writer has an app,
 * it gets the name of the busiest process.
 */
void samples_finish(Samples *samples, SampleUnit unit);

#endif
