/* Merges GPU tables that overlap or complement each other into one list of activities. */
#ifndef INGEST_GPU_COMBINE_H
#define INGEST_GPU_COMBINE_H

#include "store/write/gpu.h"

typedef struct {
    const char *file;
    const char *heading;
    size_t line;        /* the line of its heading */
    size_t process;     /* tables of different processes are added up */
    size_t execution;   /* the number of its execution within its file */
    size_t ranks;       /* the number of ranks with separate rows; 0 if unknown */
    bool is_derived;    /* it regroups the rows of basic tables, which are preferred */
    double listed;      /* the fraction of its time that its rows cover */
    GpuActivities rows; /* a name may come twice */
} GpuTable;

typedef LIST(GpuTable) GpuTables;

/* Merges the tables and writes the result. It warns about truncated tables and missing kernels. */
void gpu_combine(Writer *writer, GpuTables tables, size_t processes);

#endif
