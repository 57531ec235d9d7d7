/*
 * Reads the regions of a binary Darshan log, in the order in which they lie in the file. A
 * compressed region is a series of zlib streams. Memory use is constant, whatever sizes the log
 * declares.
 */
#ifndef INGEST_DARSHAN_REGION_H
#define INGEST_DARSHAN_REGION_H

#include "base/stream.h"

typedef struct {
    uint64_t offset, length; /* in the file */
} Extent;

typedef enum {
    REGION_OPEN,
    REGION_ENDED,
    REGION_CUT,     /* the file ends inside it; what was read is sound */
    REGION_DAMAGED, /* what was read cannot be trusted */
} RegionState;

typedef struct RegionReader RegionReader;

/* The stream must be at its start. End the reader with region_reader_free(). */
RegionReader *region_reader_new(Pool *pool, Stream *stream);
void region_reader_free(RegionReader *reader);

/* Moves forward to a region. If it starts before the current position, it counts as damaged. */
void region_open(RegionReader *reader, Extent extent, bool is_packed);

/*
 * Copies up to `size` bytes, or skips them if `bytes` is NULL. Returns how many there were, which
 * is fewer only if the region has ended or is damaged.
 */
size_t region_read(RegionReader *reader, void *bytes, size_t size);

/* Skips the rest of the region, which verifies its checksums, and says how it ended. */
RegionState region_close(RegionReader *reader);

#endif
