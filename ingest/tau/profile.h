/*
 * One run of TAU as its files give it: threads, timers, metrics, and a cell for each timer that a
 * thread has in a metric. It lives in the reading's pool, and failures go to the reading's error.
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

/* Its name may be a call path, as in "main => solve". */
typedef struct {
    Span name;
    const char *groups;
} TauTimer;

typedef struct {
    uint32_t timer, thread, metric;
    double calls, exclusive, inclusive;
} TauCell;

/* Messages that TAU sized for a thread. They are those of `call` if it was called as often. */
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

/* These give the number of a thread, timer or metric, which is added if it is new; or NOT_FOUND. */
size_t tau_thread(TauProfile *profile, TauPlace place);
size_t tau_timer(TauProfile *profile, Span name, Span groups);
size_t tau_metric(TauProfile *profile, Span name);

bool tau_add_cell(TauProfile *profile, TauCell cell);

/* One item of a thread's metadata. */
void tau_add_fact(TauProfile *profile, size_t thread, Span name, Span value);

/* One of a thread's user events, by its count and mean. Only sizes of messages are kept. */
void tau_add_event(TauProfile *profile, size_t thread, Span name, double count, double mean);

/* Takes a number off the start of a line. MISSING if its first word is none. */
double tau_take_number(Span *rest);

bool tau_read_text(TauProfile *profile, Stream *stream, TauPlace place);
bool tau_read_merged(TauProfile *profile, Stream *stream);
bool tau_write(TauProfile *profile);

#endif
