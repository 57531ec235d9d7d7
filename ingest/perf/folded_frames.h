/* How the tools that fold stacks spell frames and threads. What is parsed points into the text. */
#ifndef INGEST_PERF_FOLDED_FRAMES_H
#define INGEST_PERF_FOLDED_FRAMES_H

#include "store/write/samples/samples.h"

typedef struct {
    Frame frame;
    int64_t line; /* in the source file that is the frame's object; 0 if it is not given */
} FoldedFrame;

FoldedFrame folded_frame(Span name, bool is_in_kernel);

/* What the outermost frames of a stack say about its thread. Numbers may be MISSING. */
typedef struct {
    double pid, tid;
    Span name;
} FoldedThread;

/* Takes those frames off the stack. */
FoldedThread take_folded_thread(Span *stack);

/* Where the kernel's frames begin, by the marks and entry points in a stack; NULL if nowhere. */
const char *start_of_kernel(Span stack);

/* Where the stack enters the scheduler to give up its CPU; NULL if it does not. */
const char *start_of_scheduler(Span stack);

/* Whether the name only marks the border between two stacks, as bcc's "-" does. */
bool is_stack_delimiter(Span name);

#endif
