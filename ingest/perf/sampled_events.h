/*
 * The events of a recording, and which of them is the main one. Different events are never added
 * together. Events that differ only in modifiers, or in the kind of core, count as one.
 */
#ifndef INGEST_PERF_SAMPLED_EVENTS_H
#define INGEST_PERF_SAMPLED_EVENTS_H

#include "store/write/samples/samples.h"

/* What `perf record --off-cpu` calls the time asleep. */
#define OFF_CPU_EVENT "offcpu-time"

/* The privilege levels at which an event is counted. */
typedef struct {
    bool user, kernel;
} Levels;

typedef struct {
    const char *name;       /* without modifiers; empty if the layout does not name it */
    double samples, weight; /* missing until some are added */
    double hertz, period;   /* how it was sampled, if the header says */
    bool is_time;           /* it is a clock, or cycles */
    bool is_clock;          /* its periods are nanoseconds of CPU time */
    bool is_off_cpu;        /* its weights are time asleep */
    bool has_periods;       /* its samples' weights are periods */
    bool lacks_periods;     /* the header says that periods were not recorded */
    bool lacks_counts;      /* some of its samples are not counted in `samples` */
    bool hides_kernel;      /* the header says that call chains omit the kernel */
    Levels by_name;         /* what the modifiers of any of its spellings allow */
    Levels by_header;       /* what any of its header lines allows; neither without a header */
} SampledEvent;

/* Initialise it as (SampledEvents){{pool}, {pool}, wanted}. */
typedef struct {
    Interner spellings, names;
    const char *wanted;       /* the event that the user asked for; may be NULL */
    LIST(size_t) by_spelling; /* for each spelling, an index into `all` */
    LIST(SampledEvent) all;
    size_t main;      /* 1 + the main event's index; 0 while there is none */
    Span wanted_name; /* `wanted` as `names` spells it; set on first use */
} SampledEvents;

/*
 * Returns the event with that spelling, adding it if it is new. The pointer is valid until the next
 * call.
 */
SampledEvent *event_spelled(SampledEvents *events, Span spelling);

/*
 * Whether the event's samples are to be kept. If the event is a better choice than the main event
 * so far, it becomes the main event, and `samples` is cleared.
 */
bool event_is_kept(SampledEvents *events, const SampledEvent *event, Samples *samples);

/* Returns the main event, or NULL if no event was kept. */
const SampledEvent *main_event(const SampledEvents *events);

/* Returns the CPU time that one sample of a clock event stands for, or 0 if that is not known. */
double clock_seconds(const SampledEvent *event, double period);

/* The levels that both the event's names and the header allow. */
Levels event_levels(const SampledEvent *event);

/* Describes what the weights of the main event mean. There must be a main event. */
SampleUnit main_event_unit(const SampledEvents *events);

#endif
