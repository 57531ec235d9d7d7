#include "store/write/writer.h"

#include "base/secrets.h"

/* SQLite before 3.32 allows at most 999 parameters in a statement. */
enum { ROW_LIMIT = 64, BATCH_VALUES = 512 };

Writer *writer_new(Pool *pool, Store *store, const char *format, SourceKind kind, const char *path)
{
    store_do(store, "INSERT INTO source (format, kind, priority, path) VALUES (?, ?, ?, ?)",
             VALUES(TEXT(format), TEXT(kind_name(kind)), NUMBER(kind), TEXT(path)));
    Writer *writer = NEW(pool, Writer);
    *writer = (Writer){.started = MISSING,
                       .pool = pool,
                       .store = store,
                       .id = store_last_id(store),
                       .nodes = {pool},
                       .regions = {pool},
                       .shapes = {pool}};
    PUSH(pool, writer->region_parents, 0);
    writer_put(writer, "region_part(region, part)", VALUES(NUMBER(0), NUMBER(0)));
    return writer;
}

static size_t width_of(const char *shape)
{
    size_t width = 1;
    for (; *shape; shape++)
        width += *shape == ',';
    return width;
}

/*
 * Builds the statement that inserts `rows` rows of a shape, with the source as ?1. Any failure ends
 * the whole transaction, so OR FAIL is safe, and it saves SQLite from keeping a statement journal.
 */
static const char *insert_statement(Pool *pool, const char *shape, size_t rows)
{
    int table_length = (int)strcspn(shape, "(");
    Text sql = text_new(pool);
    text_printf(&sql, "INSERT OR FAIL INTO %.*s (source, %s VALUES ", table_length, shape,
                shape + table_length + 1);
    for (size_t row = 0; row < rows; row++) {
        text_add(&sql, row ? ",(?1" : "(?1");
        for (size_t column = width_of(shape); column > 0; column--)
            text_add(&sql, ",?");
        text_add(&sql, ")");
    }
    return sql.data;
}

void writer_do(Writer *writer, const char *sql, Values values)
{
    Value row[ROW_LIMIT];
    size_t count = 0;
    row[count++] = NUMBER(writer->id);
    for (; count <= values.count && count < ROW_LIMIT; count++)
        row[count] = values.items[count - 1];
    store_do(writer->store, sql, (Values){row, count});
}

void writer_put(Writer *writer, const char *shape, Values values)
{
    size_t number = intern(&writer->shapes, span_of(shape));
    if (number == writer->statements.count)
        PUSH(writer->pool, writer->statements, insert_statement(writer->pool, shape, 1));
    writer_do(writer, writer->statements.items[number], values);
}

void writer_warn(Writer *writer, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vprintf(writer->pool, format, arguments);
    va_end(arguments);
    writer->warnings++;
    writer_put(
        writer, "warning(id, code, text)",
        VALUES(NUMBER(writer->warnings), TEXT(code), TEXT(without_secrets(writer->pool, text))));
}

void writer_incomplete(Writer *writer, IncompleteReason reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vprintf(writer->pool, format, arguments);
    va_end(arguments);
    writer_warn(writer, incomplete_code(reason), "%s", text);
}

static void put_property(Writer *writer, PropertyContent content, const char *section,
                         const char *key, const char *value)
{
    writer->properties++;
    writer_put(writer, "property(id, section, key, value, content)",
               VALUES(NUMBER(writer->properties), TEXT(section), TEXT(key), TEXT(value),
                      TEXT(content_name(content))));
}

void writer_describe(Writer *writer, PropertyContent content, const char *section, const char *key,
                     const char *value)
{
    if (value && value[0])
        put_property(writer, content, section, key, without_secrets(writer->pool, value));
}

void writer_property(Writer *writer, const char *section, const char *key, const char *value)
{
    writer_describe(writer, CONTENT_PRIVATE, section, key, value);
}

void writer_variable(Writer *writer, const char *name, const char *value)
{
    put_property(writer, CONTENT_PRIVATE, SECTION_ENVIRONMENT, name, value);
}

void writer_measure(Writer *writer, Measure key, double value)
{
    if (known(value))
        writer_do(writer, "REPLACE INTO measure (source, key, value) VALUES (?, ?, ?)",
                  VALUES(TEXT(measure_name(key)), NUMBER(value)));
}

void writer_flag(Writer *writer, Measure flag)
{
    writer_measure(writer, flag, 1);
}

static void add_region(Writer *writer, int64_t id, int64_t parent, const char *name, bool is_rest)
{
    PUSH(writer->pool, writer->region_parents, parent);
    writer_put(writer, "region(id, parent, name, is_rest)",
               VALUES(NUMBER(id), NUMBER(parent), TEXT(name), NUMBER(is_rest)));
    for (int64_t outer = id;; outer = writer->region_parents.items[outer]) {
        writer_put(writer, "region_part(region, part)", VALUES(NUMBER(outer), NUMBER(id)));
        if (!outer)
            return;
    }
}

int64_t writer_region(Writer *writer, int64_t parent, const char *name, bool is_rest)
{
    /* Every rank names its regions again, and the writer's pool would keep each small key. */
    Pool *scratch = pool_new();
    const char *key = pool_printf(scratch, "%lld %s", (long long)parent, name);
    size_t before = writer->regions.keys.count, id = intern(&writer->regions, span_of(key)) + 1;
    pool_free(scratch);
    if (id > before)
        add_region(writer, (int64_t)id, parent, name, is_rest);
    return (int64_t)id;
}

/* clang-format off */
#define RANK_COUNT \
    "coalesce(nullif((SELECT count(rank) FROM process WHERE source = ?1), 0)," \
    " " MEASURE_SQL("covers_all_ranks") " * " MEASURE_SQL("ranks_declared") ")"
/* clang-format on */

void writer_finish(Writer *writer)
{
    writer_do(writer,
              "UPDATE source SET tool = ?2, app = ?3, command = ?4, user = ?5, job = ?6,"
              " started = ?7, ranks = " RANK_COUNT " WHERE id = ?1",
              VALUES(TEXT(writer->tool), TEXT(without_secrets(writer->pool, writer->app)),
                     TEXT(without_secrets(writer->pool, writer->command)), TEXT(writer->user),
                     TEXT(writer->job), NUMBER(floor(writer->started))));
}

Batch batch_new(Writer *writer, const char *shape)
{
    Batch batch = {writer, shape, .width = width_of(shape)};
    batch.sql = insert_statement(writer->pool, shape, BATCH_VALUES / batch.width);
    PUSH(writer->pool, batch.values, NUMBER(writer->id));
    return batch;
}

void batch_put(Batch *batch, const double *row)
{
    for (size_t column = 0; column < batch->width; column++)
        PUSH(batch->writer->pool, batch->values, NUMBER(row[column]));
    if (batch->values.count - 1 + batch->width <= BATCH_VALUES)
        return;
    store_do(batch->writer->store, batch->sql, (Values){batch->values.items, batch->values.count});
    batch->values.count = 1;
}

void batch_flush(Batch *batch)
{
    for (size_t at = 1; at < batch->values.count; at += batch->width)
        writer_put(batch->writer, batch->shape, (Values){batch->values.items + at, batch->width});
    batch->values.count = 1;
}
