/*
 * Sums samples by time slice, in bounded memory. Whenever the run outgrows the slices, each pair of
 * slices is merged into one. Writes the tables slice_function and slice_thread, and their measures.
 */
#ifndef STORE_WRITE_SAMPLES_SLICES_H
#define STORE_WRITE_SAMPLES_SLICES_H

#include "store/write/samples/weight_map.h"
#include "store/write/writer.h"

typedef struct {
    WeightMap by_function, by_thread;
    double first, last; /* times; MISSING before the first sample */
    double width;       /* in seconds */
    double origin;      /* the time at which slice 0 starts */
    unsigned span_bits; /* a thread's slice is 2^span_bits slices wide */
} Slices;

/* Says under which keys a sample is counted. */
typedef struct {
    uint32_t thread, function;
    unsigned group; /* a stack_group() */
} SliceKey;

Slices slices_new(Pool *pool);
void slices_add(Slices *slices, double time, SliceKey key, Amount amount);

/* Extends the slices to include a time that has no sample. */
void slices_cover(Slices *slices, double time);

/*
 * Writes the slices. All functions that are not hot are merged into one. `examples` holds a call
 * path for each group of stacks.
 */
void slices_write(Slices *slices, Writer *writer, const bool *is_hot, const uint32_t *examples);

#endif
