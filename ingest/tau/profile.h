/*
 * One run of TAU as its files give it: threads, timers, metrics, and cells. A cell holds the
 * figures of one timer in one thread and metric. It lives in the reading's pool, and failures go to
 * the reading's error.
 */
#ifndef INGEST_TAU_PROFILE_H
#define INGEST_TAU_PROFILE_H

#include "ingest/reader.h"

typedef struct {
    int64_t node, context, thread;
} TauPlace;

typedef struct {
    TauPlace place;
    const char *host;  /* may be NULL */
    double started;    /* Unix time; may be MISSING */
    bool is_gpu;       /* it stands for a stream of a GPU */
    size_t first_cell; /* its cells before this one are of earlier snapshots */
} TauThread;

/* A timer, whose name may be a call path such as "main => solve". */
typedef struct {
    Span name;
    const char *groups;
} TauTimer;

typedef struct {
    uint32_t timer, thread, metric;
    double calls, exclusive, inclusive;
} TauCell;

/*
 * The message sizes that TAU recorded for a thread. They are attributed to `call` only if `count`
 * equals the number of times that it was called.
 */
typedef struct {
    uint32_t thread;
    const char *call;
    double count, bytes;
} TauMessages;

typedef struct {
    Reading *reading;
    Interner thread_keys, timer_names, metrics, facts;
    LIST(TauThread) threads;
    LIST(TauTimer) timers;
    LIST(TauCell) cells;
    LIST(TauMessages) messages;

    /* The file and line that are being read, for messages. */
    const char *name;
    size_t line;
} TauProfile;

TauProfile tau_profile(Reading *reading);

/*
 * These return the index of a thread, timer or metric, adding it if it is new. They return
 * NOT_FOUND on failure.
 */
size_t tau_thread(TauProfile *profile, TauPlace place);
size_t tau_timer(TauProfile *profile, Span name, Span groups);
size_t tau_metric(TauProfile *profile, Span name);

bool tau_add_cell(TauProfile *profile, TauCell cell);

/* Adds one item of a thread's metadata. */
void tau_add_fact(TauProfile *profile, size_t thread, Span name, Span value);

/* Adds one of a thread's user events, with its count and mean. Only message sizes are kept. */
void tau_add_event(TauProfile *profile, size_t thread, Span name, double count, double mean);

/* Consumes the first word of a line, and returns it as a number, or MISSING if it is not one. */
double tau_take_number(Span *rest);

bool tau_read_text(TauProfile *profile, Stream *stream, TauPlace place);
bool tau_read_merged(TauProfile *profile, Stream *stream);
bool tau_write(TauProfile *profile);

#endif
