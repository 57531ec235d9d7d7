/*
 * Tells the category of a sample from its stack. It goes by the library first, since distributions
 * strip MPI and OpenMP of their symbols, and by the name where the library is unknown or is libc.
 * docs/perf.md states the rules.
 */
#ifndef INGEST_SAMPLES_CATEGORY_H
#define INGEST_SAMPLES_CATEGORY_H

#include <stdbool.h>

#include "store/vocabulary.h"

/*
 * sched_yield() whose callers were lost, as they are with frame pointers. MPI libraries wait so,
 * and only the whole profile tells whether one is present.
 */
#define CATEGORY_YIELD CATEGORY_COUNT

/* What a function says about the samples that pass through it. */
typedef struct {
    Category own;       /* of a sample that ends in it */
    Category in_kernel; /* of one that ends in the kernel below it */
    bool is_kernel;
    bool is_helper; /* libc and the like, whose time may belong to the runtime that called it */
    bool is_wait, is_yield;
} Traits;

/* `module` is a base name, or NULL; `symbol` is NULL if it was not resolved. */
Traits traits_of(const char *symbol, const char *module, bool is_kernel);

/* What must be known of a stack to tell its category. Zeroed, it is the empty stack. */
typedef struct {
    Category category;
    Category in_kernel; /* if the kernel were entered next */
    Category caller;    /* of the innermost function that is no helper */
    bool has_caller, has_user_frame;
} StackState;

/* The state after the stack has called a function. */
StackState stack_enter(StackState stack, const Traits *function);

#endif
