/* Merges GPU tables that overlap or complement each other into one list of activities. */
#ifndef INGEST_GPU_COMBINE_H
#define INGEST_GPU_COMBINE_H

#include "store/write/gpu.h"

typedef struct {
    const char *file;
    const char *heading;
    size_t line;        /* of its heading */
    size_t process;     /* tables of different processes are added up */
    size_t execution;   /* within its file */
    size_t ranks;       /* whose rows it lists apart; 0 if it does not say */
    bool is_derived;    /* it mixes or splits the rows of plainer tables, which are preferred */
    double listed;      /* the fraction of its time that its rows cover */
    GpuActivities rows; /* a name may come twice */
} GpuTable;

typedef LIST(GpuTable) GpuTables;

/* Writes them, with warnings about tables that are cut, and kernels that are missing. */
void gpu_combine(Writer *writer, GpuTables tables, size_t processes);

#endif
