/*
 * The writer of loops, their models, and the objects that code was compiled in. A reader numbers
 * its loops and objects from 1. An id of 0, a NULL text and a missing figure all mean "not known".
 * store/schema/42-loops.sql says what the fields mean.
 */
#ifndef STORE_WRITE_LOOPS_H
#define STORE_WRITE_LOOPS_H

#include "store/write/writer.h"

typedef struct {
    int64_t id, function, parent, compiler;
    double number;
    const char *module, *function_name, *location, *level, *unrolling;
    double self_percent, self_seconds, inclusive_percent;
    double threads, min_seconds, mean_seconds, max_seconds, deviation_percent;
    double paths, iterations;
} LoopRow;

/* In the order of the columns of loop_model. */
typedef enum {
    MODEL_CYCLES,
    MODEL_IF_NO_SCALAR_INTEGER,
    MODEL_IF_FP_VECTORISED,
    MODEL_IF_FULLY_VECTORISED,
    MODEL_IF_ONLY_FP,
    MODEL_VECTOR_PERCENT,
    MODEL_WIDTH_PERCENT,
    MODEL_INSTRUCTIONS,
    MODEL_CALLS,
    MODEL_STRIDE_0,
    MODEL_STRIDE_1,
    MODEL_STRIDE_N,
    MODEL_STRIDE_UNKNOWN,
    MODEL_STRIDE_INDIRECT,
    MODEL_FIGURES
} ModelFigure;

typedef struct {
    double path;
    const char *bottleneck;
    double figures[MODEL_FIGURES];
} ModelRow;

/* is_vectorised, has_recurrence and keeps_registers are 0 or 1. */
typedef struct {
    double copies, vector_copies, is_vectorised, vector_bits, operations, divisions, gathers;
    const char *callee;
    double loads, stride_bytes, far_streams, far_streams_if_swapped;
    double has_recurrence, keeps_registers;
} BodyRow;

typedef struct {
    int64_t id, compiler;
    const char *module, *file;
    double score;
    Strings issues;
} ObjectRow;

/* ONE View's name for a loop's place in its nest. */
const char *loop_level(bool has_parent, bool has_inner);

void write_loop(Writer *writer, const LoopRow *loop);
void write_loop_model(Writer *writer, int64_t loop, const ModelRow *model);
void write_loop_body(Writer *writer, int64_t loop, const BodyRow *body);

/*
 * Writes the compiler command lines, with their secrets removed. Each command's id is its number in
 * the interner plus 1.
 */
void write_compilers(Writer *writer, const Interner *commands);

void write_object(Writer *writer, const ObjectRow *object);
void write_object_function(Writer *writer, int64_t object, int64_t function);

#endif
