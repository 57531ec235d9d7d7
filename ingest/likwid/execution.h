/*
 * One execution as LIKWID printed it: a block of tables for each event group in each region.
 * likwid.c parses it, and write.c stores it. It lives in the reading's pool.
 */
#ifndef INGEST_LIKWID_EXECUTION_H
#define INGEST_LIKWID_EXECUTION_H

#include "store/write/writer.h"

/* The rows that are kept besides the events, in LIKWID's units. */
typedef enum {
    FIGURE_CALLS,
    FIGURE_MARKER_SECONDS, /* has six decimals */
    FIGURE_SECONDS,        /* has four decimals, or an exponent if it is very small */
    FIGURE_MFLOPS,
    FIGURE_DOUBLE_MFLOPS,
    FIGURE_SINGLE_MFLOPS,
    FIGURE_PACKED_MUOPS,
    FIGURE_SCALAR_MUOPS,
    FIGURE_MEMORY_MBYTES,
    FIGURE_CLOCK_MHZ,
    FIGURE_COUNT
} BlockFigure;

typedef struct {
    const char *name;
    double *counts;    /* by column */
    bool is_of_socket; /* one CPU of each socket counts it, and the others show 0 */
} BlockEvent;

/* A row of the table of metrics, other than those listed in BlockFigure. */
typedef struct {
    const char *name;
    const double *values; /* by column */
} BlockMetric;

typedef struct {
    const char *region; /* NULL for the whole run */
    const char *group;  /* the event group's name; NULL from likwid-mpirun, which omits it */
    Strings columns;    /* "Core 3", "HWThread 3" or "HOST:RANK:CPU" */
    LIST(BlockEvent) events;
    double *figures[FIGURE_COUNT]; /* by column; NULL for a row that the block lacks */
    LIST(BlockMetric) metrics;
    bool has_metrics;
} Block;

typedef struct {
    LIST(Block) blocks;
    const char *cpu_name, *cpu_type;
    double nominal_hertz;
} Execution;

/*
 * Stores the execution. It must have at least one block, and every block must have columns.
 * Impossible values are set to MISSING.
 */
void likwid_write(Writer *writer, Execution *execution, const char *file_name);

#endif
