/*
 * The call stacks of a run, and who calls whom in them. Weights are in the profile's own unit.
 * Frame pointers lose callers, so a figure that includes callees is a lower bound.
 */
#ifndef ANALYSIS_CODE_STACKS_H
#define ANALYSIS_CODE_STACKS_H

#include "analysis/code/functions.h"
#include "store/vocabulary.h"

typedef struct {
    size_t parent;
    const Function *function; /* NULL for the root */
    Category category;        /* of the samples that end here */
    bool is_inlined;
} StackFrame;

typedef struct {
    const Source *source;
    LIST(StackFrame) frames;   /* the root first, and each after its parent */
    const double *weights;     /* by frame: of the samples that end there, in all threads */
    const double *totals;      /* the same with everything below; the root's is the whole */
    const int64_t *ids;        /* by frame: its id in the store, rising */
    double seconds_per_weight; /* may be MISSING */
} Stacks;

/* Those of the first source that has any; NULL if none has. The run owns them. */
const Stacks *stacks_of(Run *run);

/* As Stacks.weights, for the threads with these ids. */
double *stack_weights(Run *run, Pool *pool, const Stacks *stacks, const int64_t *threads,
                      size_t count);

/* As Stacks.totals, for any weights. */
double *stack_totals(Pool *pool, const Stacks *stacks, const double *weights);

/* The frame whose function has the self time of this one: the one that it was inlined into. */
size_t stack_host(const Stacks *stacks, size_t frame);

typedef struct {
    const Function *function; /* NULL if there is none, or if the stacks do not tell */
    double percent;           /* of the time that was asked about */
} Caller;

/*
 * The function of the user's own code that most of a category's time, or of a function's self time,
 * is spent under. Only the innermost such caller of each sample counts.
 */
Caller user_caller_of_category(Run *run, Category category);
Caller user_caller_of_function(Run *run, const Function *function);

typedef struct {
    const Function *function; /* NULL among callers: the stack starts here */
    double weight;
} Neighbour;

typedef LIST(Neighbour) Neighbours;

/*
 * By falling weight. The callers add up to the function's time with callees, and so do the callees
 * with its self time; recursion counts once.
 */
Neighbours callers_of(Pool *pool, const Stacks *stacks, const Function *function);
Neighbours callees_of(Pool *pool, const Stacks *stacks, const Function *function);

extern const TableSpec folded_table;

#endif
