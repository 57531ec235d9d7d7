/*
 * The tree of a source's call paths, classified. A flat profile is a tree of depth one. Weights are
 * in the profile's own unit. Frame pointers lose callers, so a figure that includes callees is a
 * lower bound.
 */
#ifndef ANALYSIS_CODE_CALL_PATHS_H
#define ANALYSIS_CODE_CALL_PATHS_H

#include "analysis/code/function.h"
#include "analysis/run.h"

typedef struct StackFrame StackFrame;

/* The last frame of one call path. */
struct StackFrame {
    size_t parent;
    const Function *function; /* NULL for the root */
    bool is_inlined;

    /* Of the samples that end here; see store/classify/stack_class.h. */
    Category category;
    Activity activity;
    bool is_in_system_call, is_in_openmp;
    bool is_serial; /* the tool marks parallel regions, and this whole path passes through none */
    const Function *leaf; /* that has their self time: the function that this was inlined into */
    const Function *call; /* the MPI call, or else the system call's wrapper, that they are in */

    /* Frames of the application's own named routines: this or the nearest above, and the next. */
    const StackFrame *routine, *outer_routine;
};

typedef struct {
    const Source *source;
    LIST(StackFrame) frames;   /* the root first, and each after its parent */
    const double *weights;     /* by frame: of the samples that end there, in all threads */
    const double *totals;      /* the same with everything below; the root's is the whole */
    const int64_t *ids;        /* by frame: its id in the store, rising */
    double seconds_per_weight; /* may be MISSING */
    bool has_callers;          /* it is not flat */
} Stacks;

/* Gives the function with an id, or NULL. */
typedef const Function *FunctionFinder(const void *context, int64_t id);

/* NULL if the source has no call paths. The classifier has seen its functions. The run owns it. */
const Stacks *call_paths_load(Run *run, const Source *source, const Classifier *classifier,
                              FunctionFinder *find, const void *context);

/* The frame with that id in the store; the root if there is none. */
const StackFrame *stack_frame(const Stacks *stacks, int64_t id);

/* As Stacks.totals, for any weights. */
double *stack_totals(Pool *pool, const Stacks *stacks, const double *weights);

/* The frame whose function has the self time of this one: the one that it was inlined into. */
size_t stack_host(const Stacks *stacks, size_t frame);

/* A path of depth one, for a function of a tool that gives no call paths. It lives in the pool. */
const StackFrame *flat_frame(Pool *pool, const Function *function);

#endif
