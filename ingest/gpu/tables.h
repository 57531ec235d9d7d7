/* What the readers of GPU summaries share. */
#ifndef INGEST_GPU_TABLES_H
#define INGEST_GPU_TABLES_H

#include "ingest/csv/csv.h"
#include "ingest/reader.h"
#include "store/write/gpu.h"

#define GPU_NOTHING GPU_KINDS /* the kind of a row that is not about the GPU */

#define GPU_ALL_TABLES "several tables" /* the variety of a file that is a complete profile */

typedef struct {
    const char *tool;
    const char *wanted;  /* the columns that all its tables have, as for csv_has() */
    const char *reports; /* patterns for the report names that end its file names */
    const char *remedy;  /* tells the user how to make a useful file */

    /*
     * Returns the kind of the current row, and may trim the name. `report` comes from the file's
     * name.
     */
    GpuKind (*classify)(const Csv *csv, const char *report, Span *name);

    /*
     * Optional. Returns the report that a file holds, for cases in which the end of its name
     * (`report`) does not say. If that cannot be determined, sets `error` and returns NULL.
     */
    const char *(*infer_report)(Span head, const Input *file, const char *report, Error *error);
} GpuDialect;

/*
 * Returns the text from the first heading of a CSV table on, however far down that is, or an empty
 * span.
 */
Span gpu_find_table(Span text, const char *wanted);

/* For Reader.joins: files belong together when their names differ only in the report. */
bool gpu_joins(const GpuDialect *dialect, Pool *pool, Bundle *bundle, const Input *file,
               const IngestOptions *options);

/* For Reader.job_name. */
const char *gpu_job_name(const GpuDialect *dialect, Pool *pool, const Input *file);

/* For Reader.read. */
bool gpu_read(const GpuDialect *dialect, Reading *reading);

#endif
