/*
 * The tree of a source's call paths, each classified by what its samples were doing. A flat profile
 * is a tree of depth one. Weights are in the profile's own unit. Unwinding by frame pointers can
 * lose callers, so a figure that includes callees is a lower bound.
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
    double visits;            /* in all threads; MISSING unless the tool counted them */
    bool is_inlined;

    /* These describe the samples that end here; see store/classify/stack_class.h. */
    Category category;
    Activity activity;
    bool is_in_system_call, is_in_openmp;
    bool is_serial; /* The tool marks parallel regions, and this whole path passes through none. */

    /*
     * The function that gets the samples' self time. For an inlined frame, it is the function that
     * the frame was inlined into.
     */
    const Function *leaf;

    /* The MPI call that the samples are in, or else the wrapper of their system call. */
    const Function *call;

    /*
     * The nearest frame, this one included, that is a named routine of the application, and the
     * next such frame above that. Either may be NULL.
     */
    const StackFrame *routine, *outer_routine;
};

typedef struct {
    const Source *source;
    LIST(StackFrame) frames; /* The root comes first, and each frame comes after its parent. */

    /* For each frame, the weight of the samples that end there, in all threads. */
    const double *weights;

    const double *totals; /* The weights with all callees. The root's total is the whole profile. */
    const int64_t *ids;   /* each frame's id in the store, in rising order */
    double seconds_per_weight; /* may be MISSING */
    bool has_callers;          /* The profile is not flat. */
} Stacks;

/* Returns the function with an id, or NULL. */
typedef const Function *FunctionFinder(const void *context, int64_t id);

/*
 * Loads the call paths, or returns NULL if the source has none. The classifier must have seen the
 * source's functions. The run owns the result.
 */
const Stacks *call_paths_load(Run *run, const Source *source, const Classifier *classifier,
                              FunctionFinder *find, const void *context);

/* Returns the frame with that id in the store, or the root if there is none. */
const StackFrame *stack_frame(const Stacks *stacks, int64_t id);

/* Adds up any weights by frame, as Stacks.totals adds up Stacks.weights. */
double *stack_totals(Pool *pool, const Stacks *stacks, const double *weights);

/* Returns the frame that this one was inlined into, or the frame itself if it is not inlined. */
size_t stack_host(const Stacks *stacks, size_t frame);

/*
 * Makes a path of depth one, for a function of a tool that gives no call paths. It lives in the
 * pool.
 */
const StackFrame *flat_frame(Pool *pool, const Function *function);

#endif
