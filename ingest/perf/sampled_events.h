/*
 * The events of a recording, and which of them is the main one. Different events are never added
 * together, but those that differ only in modifiers, or in the kind of core, are one event.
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
    bool has_periods;       /* in its samples' weights */
    bool lacks_periods;     /* says the header, whatever the samples show */
    bool lacks_counts;      /* some of its samples are not counted in `samples` */
    bool hides_kernel;      /* from its call chains, says the header */
    Levels by_name;         /* the modifiers of any of its spellings allow these */
    Levels by_header;       /* any of its lines there allows these; neither if it has none */
} SampledEvent;

/* Start one as (SampledEvents){{pool}, {pool}, wanted}. */
typedef struct {
    Interner spellings, names;
    const char *wanted;       /* by the user; may be NULL */
    LIST(size_t) by_spelling; /* places in `all` */
    LIST(SampledEvent) all;
    size_t main;      /* its place plus 1; 0 while there is none */
    Span wanted_name; /* `wanted` in the spelling of `names`, once it is needed */
} SampledEvents;

/* The event, which is added if it is new. Valid until the next call. */
SampledEvent *event_spelled(SampledEvents *events, Span spelling);

/*
 * Whether the event's samples are to be kept. One that is better than the main event so far takes
 * its place, and what `samples` holds is dropped.
 */
bool event_is_kept(SampledEvents *events, const SampledEvent *event, Samples *samples);

/* NULL if none was kept. */
const SampledEvent *main_event(const SampledEvents *events);

/* The CPU time that one sample of a clock stands for; 0 if that is not known. */
double clock_seconds(const SampledEvent *event, double period);

/* The levels that both the event's names and the header allow. */
Levels event_levels(const SampledEvent *event);

/* What the weights of the main event, which must exist, mean. */
SampleUnit main_event_unit(const SampledEvents *events);

#endif
