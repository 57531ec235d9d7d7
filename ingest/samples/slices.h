/*
 * Samples over time, in bounded memory: whenever they outgrow the slices, each two slices become
 * one. Writes the tables slice_function and slice_thread, and their measures.
 */
#ifndef INGEST_SAMPLES_SLICES_H
#define INGEST_SAMPLES_SLICES_H

#include "ingest/samples/weight_map.h"
#include "store/write/writer.h"

typedef struct {
    WeightMap by_function, by_thread;
    double first, last; /* times; missing before the first sample */
    double width;       /* in seconds */
    double origin;      /* the time at which slice 0 starts */
    unsigned span_bits; /* a thread's slice is 2^span_bits slices wide */
} Slices;

/* Where a sample belongs. */
typedef struct {
    uint32_t thread, function;
    Category category;
} SliceKey;

Slices slices_new(Pool *pool);
void slices_add(Slices *slices, double time, SliceKey key, Amount amount);

/* Functions that are not hot are written as one. `yield` stands in for CATEGORY_YIELD. */
void slices_write(Slices *slices, Writer *writer, const bool *is_hot, Category yield);

#endif
