/* A block of samples as pcsamp and usertime store it: addresses, each with a count. */
#ifndef INGEST_OPENSS_BLOCK_H
#define INGEST_OPENSS_BLOCK_H

#include <stdint.h>

#include "base/span.h"

/* A Block points into the bytes that it was decoded from. */
typedef struct {
    double interval; /* the nanoseconds of one count */
    size_t length;
    const char *addresses, *counts;
} Block;

/* Returns false if the bytes are fewer than their length fields claim, or are inconsistent. */
bool block_decode(Span bytes, Block *block);

uint64_t block_address(const Block *block, size_t at);
double block_count(const Block *block, size_t at);

#endif
