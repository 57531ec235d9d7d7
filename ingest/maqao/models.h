/* Reads CQA's model of a loop from any of the tables that have it, whose headings differ. */
#ifndef INGEST_MAQAO_MODELS_H
#define INGEST_MAQAO_MODELS_H

#include "ingest/maqao/tables.h"

enum { MODEL_CHANGES = 4 };

typedef struct {
    size_t figures[MODEL_FIGURES];
    size_t changed_cycles[MODEL_CHANGES];
    size_t path, paths, bottleneck, unrolling, compiler;
} ModelColumns;

ModelColumns model_columns(const Csv *csv);

/* Adds what the current row says to the loop. */
void model_read(Profile *profile, Csv *csv, const ModelColumns *columns, Code *loop);

/* Stores the loop's models. One of them is always path 0, the mean over the loop's paths. */
void models_write(Writer *writer, int64_t id, const Code *loop);

#endif
