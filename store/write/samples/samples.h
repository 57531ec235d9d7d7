/*
 * Writes call paths. It adds up the samples or timers of any profiler, and writes them as nodes,
 * processes, threads, functions, call paths, lines, addresses and time slices. Its memory grows
 * with the number of distinct stacks and threads, never with the number of samples. The writer's
 * pool owns it, and it copies what it is given.
 *
 * A reader first obtains a number for each thread, frame and line, and then adds samples that refer
 * to those numbers. Nothing reaches the store before samples_finish().
 */
#ifndef STORE_WRITE_SAMPLES_SAMPLES_H
#define STORE_WRITE_SAMPLES_SAMPLES_H

#include "store/write/samples/sites.h"
#include "store/write/writer.h"

typedef struct Samples Samples;

/* A stack that is deeper than this loses its outermost callers. */
enum { STACK_DEPTH_LIMIT = 1024 };

/*
 * Identifies a thread. Threads with the same host, rank and pid form one process. Any of the
 * numbers may be MISSING.
 */
typedef struct {
    const char *host; /* may be NULL */
    double rank, pid, tid;
    bool is_numbered; /* `tid` is an index in its process, from 0, and not the system's id. */
} ThreadKey;

typedef struct {
    Span symbol; /* without an offset, mangled or not; empty if it was not resolved */
    Span object; /* the path of its executable or library; empty if unknown */
    bool is_kernel;
    bool is_inlined; /* It was inlined into the next frame of its stack. */
    CodeType type;
    const char *location; /* in the source, as function.location has it; may be NULL */
    const char *category; /* a category_name(), if the tool knows what kind of code this is */
} Frame;

typedef struct {
    uint32_t thread;        /* 0 if the profile does not tell threads apart */
    const uint32_t *frames; /* the innermost first */
    size_t depth;           /* may be 0 */
    uint32_t line;          /* the source line that was running; 0 if unknown */
    double weight;
    double count; /* how many samples this stands for; may be MISSING */
    double time;  /* in seconds from about the start of the run; may be MISSING */

    /* The remaining fields are optional, and are zero if unknown. */
    double clock_seconds;     /* the CPU time between two samples, if a clock drives them */
    double visits;            /* how often an instrumented call path was entered */
    uint32_t cpu;             /* the CPU's number plus 1 */
    uint32_t offset;          /* the offset plus 1; see the table address_time */
    const FramePlace *places; /* one for each frame, to look the code up in its executable */

    /* What samples_add() returned for the same stack. It replaces `frames`, but not `depth`. */
    uint32_t path;
} Sample;

typedef enum { SWITCH_IN, SWITCH_PREEMPTED, SWITCH_TO_SLEEP } SwitchKind;

/* A context switch: the scheduler gave a thread a CPU, or took it away. */
typedef struct {
    uint32_t thread;
    SwitchKind kind;
    double time; /* on the same clock as Sample.time */
    double cpu;  /* may be MISSING */

    /*
     * A summary stands for all switches since the thread's last record. `sleeps` and `preemptions`
     * then say how many there were of each kind.
     */
    bool is_summary;
    double sleeps, preemptions;
} ThreadSwitch;

typedef struct {
    const char *event;         /* what was sampled; NULL if unknown */
    double seconds_per_weight; /* may be MISSING */
    bool is_time;              /* Weights stand for time, as with clock and cycle events. */
    bool is_share;             /* Weights are percentages, so their sum measures nothing. */
    bool lacks_symbols;        /* The profile omits all names, so none counts as unresolved. */
    bool lacks_kernel;         /* Only user code was sampled. */
    bool is_clock;             /* A clock drove the samples, and they have clock_seconds. */
    bool is_cycles;            /* Seconds are estimated, unless there are switch records. */
    bool is_sleep;             /* Weights stand for time off the CPU. */
    bool is_elapsed;           /* Weights are elapsed seconds, and stacks are complete. */
} SampleUnit;

/* Describes the part of a profile that is to be kept. */
typedef struct {
    double from, to; /* on the clock of Sample.time; `to` is excluded, and may be INFINITY */

    /*
     * If this is set, a stack is kept only if it passes through a function whose name or symbol
     * this accepts.
     */
    bool (*is_in_focus)(const void *context, const char *name);
    const void *context;
} SampleFilter;

Samples *samples_new(Writer *writer);

/*
 * Sets the filter, and must be called before anything is added. A time range is written as if the
 * recording had begun and ended there. A focus on functions has no time between samples, because
 * that time has no stacks. It has an elapsed time only if there are off-CPU samples.
 */
void samples_set_filter(Samples *samples, SampleFilter filter);

/*
 * These functions return a number from 1 upwards. The same arguments always give the same number.
 */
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

/* Names a thread. A later name replaces an earlier one. */
void samples_name_thread(Samples *samples, uint32_t thread, Span name);

/* Adds a sample, and returns the number of its call path, or 0 if the filter rejected it. */
uint32_t samples_add(Samples *samples, const Sample *sample);

/* Starts to fetch the memory that adding a sample with this call path will need. */
void samples_prefetch_path(const Samples *samples, uint32_t path);

/* Adds a context switch. A thread's switches and samples must be added in order of time. */
void samples_add_switch(Samples *samples, const ThreadSwitch *change);

/* Adds a stack in which a thread slept for `weight` seconds. The sample's `time` is ignored. */
void samples_add_sleep(Samples *samples, const Sample *sample);

/*
 * Sets what the host's clock read at time 0 of the switches that follow. The ranks on one host
 * share that clock.
 */
void samples_set_clock(Samples *samples, double origin);

/*
 * Sets the hexadecimal build id of an executable or library. Later ids for that path are ignored.
 */
void samples_identify_module(Samples *samples, Span path, Span build_id);

/*
 * Adds to the inclusive weight of a frame's function. This is for profiles that have inclusive
 * times but no complete stacks.
 */
void samples_add_total(Samples *samples, uint32_t frame, double weight);

/*
 * Sets the weight that counts as 100 %, for a profile that lists only a part of what was sampled.
 */
void samples_set_whole(Samples *samples, double weight);

/* Counts the distinct things that are held. */
typedef struct {
    size_t functions, threads, call_paths;
} SampleCensus;

SampleCensus samples_census(const Samples *samples);

/* The sums of the samples that were kept. */
typedef struct {
    double weight, count;
} SampleTotals;

SampleTotals samples_totals(const Samples *samples);

/*
 * Discards time stamps that turned out to be wrong, so that no time slices and no wall time are
 * written.
 */
void samples_forget_times(Samples *samples);

/* Discards the samples so far. The numbers of threads, frames, lines and call paths stay valid. */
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
