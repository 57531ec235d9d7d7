/* Stores the source lines and the instructions of a loop, each with its share of the samples. */
#ifndef INGEST_BINARY_SOURCE_TEXT_H
#define INGEST_BINARY_SOURCE_TEXT_H

#include "ingest/binary/attribution.h"

typedef struct {
    int64_t id; /* in the store */
    const WeighedRoutine *routine;
    size_t loop; /* in the routine's nest */
} StoredLoop;

/* Only files inside `folder` are read, even if the debug information or a link points elsewhere. */
void write_source_text(Writer *writer, const char *folder, StoredLoop loop, double whole);

#endif
