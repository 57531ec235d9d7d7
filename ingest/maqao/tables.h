/* The kinds of table that make a run. They are told apart by their headings. */
#ifndef INGEST_MAQAO_TABLES_H
#define INGEST_MAQAO_TABLES_H

#include "ingest/maqao/cells.h"
#include "ingest/maqao/profile.h"

typedef struct {
    const char *name;   /* the variety of a file that holds one */
    const char *wanted; /* as for csv_open() */
    const char *unless; /* the columns of a similar table that must not match; may be NULL */

    /*
     * Reads the rows. A failure is recorded in the Csv, and the rows before it stay in the profile.
     */
    void (*read)(Profile *profile, Csv *csv);
} TableKind;

/* A run's tables are read in the order of these declarations, as each builds on those before. */
extern const TableKind threads_kind, categories_kind;
extern const TableKind functions_kind, loops_kind;
extern const TableKind loop_models_kind, cqa_kind;
extern const TableKind objects_kind;
extern const TableKind run_times_kind, metrics_kind, variables_kind;

/* These two are recognised only by their file names in an experiment's folder. */
extern const TableKind wide_variables_kind, libraries_kind;

/* Reads a table from a stream, and closes the stream. A failure sets the reading's error. */
bool table_read(Profile *profile, const TableKind *kind, Stream *stream, const char *name);

/*
 * Like csv_next(), but skips lines of a single cell, such as the notes that people add below a
 * table.
 */
bool table_next(Csv *csv);

/*
 * thread_of_file() parses the name of a file that holds one thread's functions or loops. It returns
 * false for any other name.
 */
typedef struct {
    const char *node, *process, *thread;
} ThreadName;

bool thread_of_file(Pool *pool, const char *path, ThreadName *name);

/*
 * A reused folder keeps the files of older runs. A thread's file is current only if the
 * categorization lists that thread.
 */
bool thread_file_is_current(Profile *profile, const char *path);

/* Parses "MODULE_ID_cqa.csv", the name of one loop's models. Returns false for any other name. */
bool loop_of_file(Pool *pool, const char *path, const char **module, double *number);

/* Headings that several kinds share. */
#define NODE_HEADINGS "Node|Host|Hostname"
#define PROCESS_HEADINGS "Process|PID|Process ID"
#define RANK_HEADINGS "Rank|MPI Rank"
#define THREAD_HEADINGS "Thread|TID|Thread ID"
#define TIME_HEADINGS                                                                \
    "Time (s)|Time|Seconds|Time (sec)|Time (seconds)|Time (ms)|Time (us)|Time (ns)|" \
    "Time (msec)|Time (usec)|Time (milliseconds)|Time (microseconds)|Time (nanoseconds)"

/* Returns the standard name for any common spelling of a category, or NULL. */
const char *usual_category(const char *name);

#endif
