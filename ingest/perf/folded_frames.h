/*
 * Parses frames and threads as the tools that fold stacks write them. Results point into the text.
 */
#ifndef INGEST_PERF_FOLDED_FRAMES_H
#define INGEST_PERF_FOLDED_FRAMES_H

#include "store/write/samples/samples.h"

typedef struct {
    Frame frame;
    int64_t line; /* a line of the file in frame.object; 0 if it is not given */
} FoldedFrame;

FoldedFrame folded_frame(Span name, bool is_in_kernel);

/* What the outermost frames of a stack say about its thread. Numbers may be MISSING. */
typedef struct {
    double pid, tid;
    Span name;
} FoldedThread;

/* Removes those outermost frames from the stack, and returns what they say. */
FoldedThread take_folded_thread(Span *stack);

/* Returns where the kernel's frames begin, judging by markers and entry points, or NULL. */
const char *start_of_kernel(Span stack);

/* Returns where the stack enters the scheduler to give up its CPU, or NULL if it does not. */
const char *start_of_scheduler(Span stack);

/* Whether the name only marks the border between two stacks, as bcc's "-" does. */
bool is_stack_delimiter(Span name);

#endif
