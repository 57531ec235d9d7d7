/* Parses the names of TAU's timers. A name such as "main => solve" is a series of elements. */
#ifndef INGEST_TAU_NAMES_H
#define INGEST_TAU_NAMES_H

#include "store/write/timers/timers.h"

typedef enum {
    TAU_TIMER,
    TAU_SAMPLE,  /* samples at one source line, which repeat the time of the timer around them */
    TAU_CALLER,  /* a frame that was found by unwinding a sample's stack */
    TAU_CONTEXT, /* stands for the timer in which samples were taken */
    TAU_SUMMARY, /* groups the samples of one function */
    TAU_REPEAT,  /* repeats a timer's time, broken down by call site */
} TauRole;

typedef struct {
    TauRole role;
    Frame frame;
    const char *file; /* of a sample; may be NULL */
    int64_t line;
    bool is_openmp;
} TauCode;

/*
 * Describes the code that one element names. `groups` are the timer's groups, such as
 * "MPI|TAU_DEFAULT". The pool owns the result's text.
 */
TauCode tau_code(Pool *pool, TauRole role, Span name, const char *groups);

/* Takes a prefix such as "[SAMPLE]" off an element. */
TauRole tau_take_role(Span *name);

/* Takes the next element off a name such as "main => solve", without " [THROTTLED]". */
bool tau_take_element(Span *rest, Span *element);

#endif
