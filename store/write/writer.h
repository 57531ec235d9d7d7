/*
 * Writes one source. A reader fills in what it learns about the run and inserts rows into the
 * tables of store/schema/, and the writer adds the source's id to each row. Secrets are removed
 * from the command, properties and warnings (base/secrets.h). The pool given to writer_new() owns
 * the writer.
 */
#ifndef STORE_WRITE_WRITER_H
#define STORE_WRITE_WRITER_H

#include "base/digest.h"
#include "base/intern.h"
#include "base/text.h"
#include "store/measure.h"
#include "store/query.h"
#include "store/vocabulary.h"

typedef struct {
    /* The reader sets these if it knows them. The strings must last as long as the pool. */
    const char *tool, *app, *command, *user, *job;
    double started; /* Unix time */

    /* For a file of many jobs: the label of this job's run, and a digest of its own record. */
    const char *label;
    Digest content;

    Pool *pool;
    Store *store;
    int64_t id;
    Interner nodes, regions, shapes;
    Strings statements; /* indexed by the number in `shapes` */
    LIST(int64_t) region_parents;
    size_t warnings, properties;
} Writer;

Writer *writer_new(Pool *pool, Store *store, const char *format, SourceKind kind, const char *path);

/*
 * Inserts a row of up to 63 values. The shape names the table and its columns, without `source`:
 * writer_put(writer, "node(id, name)", VALUES(...)).
 */
void writer_put(Writer *writer, const char *shape, Values values);

/* Runs a statement whose ?1 is the source, and whose further parameters are the values. */
void writer_do(Writer *writer, const char *sql, Values values);

/* Stores a warning about this source for the user. `code` is stable; the text may change. */
void writer_warn(Writer *writer, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * Marks the run as incomplete, so that it passes no check and enters no comparison or history. The
 * text is shown as a warning and as the reason; it should name the file, the line and a remedy.
 */
void writer_incomplete(Writer *writer, IncompleteReason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These two skip a value that is missing or empty. A later measure replaces an earlier one. */
void writer_property(Writer *writer, const char *section, const char *key, const char *value);
void writer_measure(Writer *writer, Measure key, double value);

/* Records that a yes-or-no measure is true. A false one is not stored. */
void writer_flag(Writer *writer, Measure flag);

/*
 * Like writer_property(), but states what kind of value this is, so that --redact can keep the
 * parts that are not private. --redact hides a value from writer_property() completely.
 */
void writer_describe(Writer *writer, PropertyContent content, const char *section, const char *key,
                     const char *value);

/* Stores an environment variable. With a NULL value, only the name is stored. */
void writer_variable(Writer *writer, const char *name, const char *value);

/* Returns the id of the named region inside `parent` (0 for none), adding it if it is new. */
int64_t writer_region(Writer *writer, int64_t parent, const char *name, bool is_rest);

/* Completes the source's own row. */
void writer_finish(Writer *writer);

/* A Batch inserts rows of numbers many at a time, which is three times as fast as writer_put(). */
typedef struct {
    Writer *writer;
    const char *shape, *sql;
    size_t width;
    LIST(Value) values;
} Batch;

Batch batch_new(Writer *writer, const char *shape);

/* Adds a row. Give as many numbers as the shape has columns. */
#define BATCH_PUT(batch, ...) batch_put(batch, (const double[]){__VA_ARGS__})
void batch_put(Batch *batch, const double *row);

/* Writes the pending rows. Until this is called, the last rows are not in the store. */
void batch_flush(Batch *batch);

#endif
