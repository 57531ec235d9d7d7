/*
 * Reads a Cube file's metrics, call tree and threads from anchor.xml. The reading's pool owns the
 * result.
 */
#ifndef INGEST_CUBE_ANCHOR_H
#define INGEST_CUBE_ANCHOR_H

#include "ingest/cube/archive.h"
#include "store/write/timers/timers.h"

/* A text that the file does not give is empty. */
typedef struct {
    int64_t id;
    const char *name, *type, *unit;
    bool is_inclusive; /* a call path's value includes those of the paths below it */
    bool is_nested;    /* It is a part of another metric. */
} CubeMetric;

typedef struct {
    const char *name, *paradigm, *role, *file;
    double first_line, last_line;
} CubeRegion;

/*
 * A call path. Its parent, first child and next sibling are indexes into Anchor.paths, or NO_PATH.
 */
typedef struct {
    size_t parent, first_child, next_sibling;
    size_t region;
} CubePath;

/*
 * A location is a column of each metric's matrix. It is a thread, a GPU stream or a source of
 * metrics.
 */
typedef struct {
    int64_t id;
    TimedThread thread;
    bool is_thread; /* on a CPU */
} CubeLocation;

typedef struct {
    const char *creator; /* may be NULL */
    LIST(CubeMetric) metrics;
    LIST(CubeRegion) regions;
    LIST(CubePath) paths;         /* in depth-first order; the roots are siblings */
    LIST(CubeLocation) locations; /* in the order of the columns */
} Anchor;

bool anchor_read(Anchor *anchor, const Archive *archive);

#endif
