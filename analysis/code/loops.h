/* Loops: their time, their nesting, and what a static model of the processor says of them. */
#ifndef ANALYSIS_CODE_LOOPS_H
#define ANALYSIS_CODE_LOOPS_H

#include "analysis/code/functions.h"
#include "analysis/code/loop_body.h"

/* The changes to a loop whose effect the model can predict. */
typedef enum {
    IF_NO_SCALAR_INTEGER,
    IF_FP_VECTORISED,
    IF_FULLY_VECTORISED,
    IF_ONLY_FP,
    WHAT_IF_COUNT
} WhatIf;

typedef enum { STRIDE_0, STRIDE_1, STRIDE_N, STRIDE_UNKNOWN, STRIDE_INDIRECT, STRIDE_COUNT } Stride;

/* The model of one iteration, with all data in the first-level cache. Any figure may be missing. */
typedef struct {
    int64_t path; /* numbered from 1; 0 stands for the mean of all paths */
    const char *bottleneck;
    double cycles, speedups[WHAT_IF_COUNT];
    double vector_percent, width_percent, instructions, calls;
    double strides[STRIDE_COUNT];
} LoopModel;

typedef struct Loop Loop;
typedef LIST(const Loop *) LoopList;

struct Loop {
    int64_t id;
    double number; /* the tool's own number, by which users know the loop */
    const char *module, *function_name, *location, *level, *unrolling;
    const char *compiler;     /* the compiler's command, with its flags */
    const Function *function; /* NULL if the source has no row for it */
    const Loop *parent;
    LoopList inner; /* by falling total */
    bool is_innermost;

    double self_percent, self_seconds;   /* without its inner loops */
    double total_percent, total_seconds; /* with its inner loops */
    double inclusive_percent;            /* with its inner loops and the functions that it calls */
    double threads, min_seconds, mean_seconds, max_seconds, deviation_percent;

    double path_count, iterations;
    double access_efficiency; /* 0 to 100 */
    bool is_modelled;
    LoopModel model; /* the mean of its paths */
    LIST(LoopModel) paths;
    const LoopBody *body; /* NULL unless its instructions were read */
};

typedef struct {
    const Source *source;
    LIST(Loop) all;          /* by falling self time, and then cycles */
    LoopList outermost;      /* the loops without a parent, by falling total */
    double modelled_percent; /* the share of the run in loops that have a model */
    bool has_bodies; /* The loops were read from the executable, so they have no speedups. */
} Loops;

/* Returns the loops of the first source that has any, or NULL. The run owns them. */
const Loops *loops_of(Run *run);

/* Returns the loops of one source. The list may be empty. */
const Loops *loops_in(Run *run, const Source *source);

/*
 * Returns the loop's self time in the thread that spent most there, or ONE View's figure if that is
 * not known.
 */
static inline double loop_seconds(const Loop *loop)
{
    return known_or(loop->max_seconds, loop->self_seconds);
}

/* Works like loop_seconds(), but includes the inner loops. */
double loop_nest_seconds(const Loop *loop);

/* Returns the share of the loop's self time that the change would save, from 0 to 1, or MISSING. */
double loop_saving(const Loop *loop, WhatIf change);

/* Returns that saving as a share of all samples. */
double loop_gain(const Loop *loop, WhatIf change);

/*
 * The rows of loops_table are in the order of Loops.all. The scope of loop_paths_table is a loop's
 * id.
 */
extern const TableSpec loops_table, loop_paths_table;

#endif
