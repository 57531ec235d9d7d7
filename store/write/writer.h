/*
 * Writes one source. A reader fills in what it learns about the run and puts rows into the tables
 * of store/schema/; the writer adds the source's id to each. It lives in the pool it was given.
 * The command, properties and warnings lose their secrets on the way (base/secrets.h).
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
    /* For the reader to set, where it knows them. They must last as long as the pool. */
    const char *tool, *app, *command, *user, *job;
    double started; /* Unix time */

    /* For a job among many in a file: its run's label, and a digest of its own record. */
    const char *label;
    Digest content;

    Pool *pool;
    Store *store;
    int64_t id;
    Interner nodes, regions, shapes;
    Strings statements; /* by shape */
    LIST(int64_t) region_parents;
    size_t warnings, properties;
} Writer;

Writer *writer_new(Pool *pool, Store *store, const char *format, SourceKind kind, const char *path);

/* Inserts a row of up to 63 values: writer_put(writer, "node(id, name)", VALUES(...)). */
void writer_put(Writer *writer, const char *shape, Values values);

/* Runs a statement whose ?1 is the source, and whose further parameters are the values. */
void writer_do(Writer *writer, const char *sql, Values values);

/* Something that the user must know about this source. `code` is stable; the text is not. */
void writer_warn(Writer *writer, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * Marks the run as incomplete, so that it passes no check and enters no comparison or history. The
 * text is shown as a warning and as the reason; it should name the file, the line and a remedy.
 */
void writer_incomplete(Writer *writer, IncompleteReason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These two leave out a value that is missing or empty. A later measure replaces an earlier one. */
void writer_property(Writer *writer, const char *section, const char *key, const char *value);
void writer_measure(Writer *writer, Measure key, double value);

/* Records that a yes-or-no measure holds. One that does not hold is left out. */
void writer_flag(Writer *writer, Measure flag);

/* As writer_property(), whose value --redact hides whole, for a value of which some or all may
 * stay. */
void writer_describe(Writer *writer, PropertyContent content, const char *section, const char *key,
                     const char *value);

/* An environment variable; NULL withholds its value. */
void writer_variable(Writer *writer, const char *name, const char *value);

/* The id of a region inside `parent` (0 for none), which is added if it is new. */
int64_t writer_region(Writer *writer, int64_t parent, const char *name, bool is_rest);

/* Completes the source's own row. */
void writer_finish(Writer *writer);

/* Inserts rows of numbers many at a time, at three times the speed of writer_put(). */
typedef struct {
    Writer *writer;
    const char *shape, *sql;
    size_t width;
    LIST(Value) values;
} Batch;

Batch batch_new(Writer *writer, const char *shape);

/* Takes as many numbers as the shape has columns. */
#define BATCH_PUT(batch, ...) batch_put(batch, (const double[]){__VA_ARGS__})
void batch_put(Batch *batch, const double *row);

/* Until this is called, the last rows are not in the store. */
void batch_flush(Batch *batch);

#endif
