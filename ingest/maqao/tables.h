/* The kinds of table that make a run. They are told apart by their headings. */
#ifndef INGEST_MAQAO_TABLES_H
#define INGEST_MAQAO_TABLES_H

#include "ingest/maqao/cells.h"
#include "ingest/maqao/profile.h"

typedef struct {
    const char *name;   /* the variety of a file that holds one */
    const char *wanted; /* as for csv_open() */
    const char *unless; /* likewise: the heading of a table that only looks like it */

    /* Reads the rows. A failure stays in the Csv, and the rows before it in the profile. */
    void (*read)(Profile *profile, Csv *csv);
} TableKind;

/* A run's tables are read in the order of these declarations, as each builds on those before. */
extern const TableKind threads_kind, categories_kind;
extern const TableKind functions_kind, loops_kind;
extern const TableKind loop_models_kind, cqa_kind;
extern const TableKind objects_kind;
extern const TableKind run_times_kind, metrics_kind, variables_kind;

/* Only an experiment's layout tells these. */
extern const TableKind wide_variables_kind, libraries_kind;

/* Reads a table from a stream, which it closes. On failure the reading has the error. */
bool table_read(Profile *profile, const TableKind *kind, Stream *stream, const char *name);

/* As csv_next(), passing over the lines of a single cell that people add below a table. */
bool table_next(Csv *csv);

/* The thread whose functions or loops a file of that name holds; false for any other name. */
typedef struct {
    const char *node, *process, *thread;
} ThreadName;

bool thread_of_file(Pool *pool, const char *path, ThreadName *name);

/* A folder that was used again keeps the files of older runs. The categorization tells which. */
bool thread_file_is_current(Profile *profile, const char *path);

/* Reads "MODULE_ID_cqa.csv", the name of the models of one loop; false for any other name. */
bool loop_of_file(Pool *pool, const char *path, const char **module, double *number);

/* Headings that several kinds share. */
#define NODE_HEADINGS "Node|Host|Hostname"
#define PROCESS_HEADINGS "Process|PID|Process ID"
#define RANK_HEADINGS "Rank|MPI Rank"
#define THREAD_HEADINGS "Thread|TID|Thread ID"
#define TIME_HEADINGS                                                                \
    "Time (s)|Time|Seconds|Time (sec)|Time (seconds)|Time (ms)|Time (us)|Time (ns)|" \
    "Time (msec)|Time (usec)|Time (milliseconds)|Time (microseconds)|Time (nanoseconds)"

/* The name of one of the usual categories, however it is spelt; else NULL. */
const char *usual_category(const char *name);

#endif
