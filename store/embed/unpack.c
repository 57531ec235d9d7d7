#include "store/embed/unpack.h"

#include <json.h>
#include <zlib.h>

#include "store/embed/pack.h"
#include "store/embed/validate.h"
#include "store/query.h"
#include "store/schema.h"

enum { NESTING_LIMIT = 4, COLUMN_LIMIT = 63, TAG_LIMIT = 1000 };

/* The indexes of the columns in EMBEDDED_SOURCE_COLUMNS. */
enum { FORMAT, KIND, PATH, DIGEST, TOOL, APP, COMMAND, USER, JOB, STARTED };

typedef struct {
    Pool *pool;
    const char *name;
    Error *error;
    Store *store; /* NULL until the first line has named the format */
    Strings tables;
    const char *fault; /* what is wrong with the data */

    int64_t run; /* the run that the next source belongs to, or 0 */
    bool run_is_empty;
    size_t source_count;

    int64_t source; /* the source that is being read, or 0 */
    uLong crc;      /* the checksum of that source's lines */
    size_t size, table_count;

    const char *insert; /* the statement for the table that is being read, or NULL */
    bool is_text[COLUMN_LIMIT];
    size_t width;
} Unpacking;

static bool refuse(Unpacking *it, const char *fault)
{
    it->fault = fault;
    return false;
}

static json_object *member(json_object *object, const char *key, json_type type)
{
    json_object *found = NULL;
    json_object_object_get_ex(object, key, &found);
    return json_object_is_type(found, type) ? found : NULL;
}

static const char *text_at(Unpacking *it, json_object *array, size_t index)
{
    json_object *cell = json_object_array_get_idx(array, index);
    return json_object_is_type(cell, json_type_string)
               ? pool_copy(it->pool, json_object_get_string(cell))
               : NULL;
}

static double number_in(json_object *cell)
{
    bool is_number =
        json_object_is_type(cell, json_type_int) || json_object_is_type(cell, json_type_double);
    return is_number ? json_object_get_double(cell) : MISSING;
}

static bool close_source(Unpacking *it)
{
    int64_t source = it->source;
    it->source = 0;
    it->insert = NULL;
    if (!source)
        return true;
    /* --redact leaves no digest, so one is made from the lines. Run ids depend on its form. */
    const char *digest = pool_printf(it->pool, "%08lx-%zu-page", it->crc, it->size);
    store_do(
        it->store,
        "UPDATE source SET digest = ifnull(nullif(digest, ''), ?2),"
        " ranks = nullif((SELECT count(rank) FROM process WHERE source = ?1), 0) WHERE id = ?1",
        VALUES(NUMBER(source), TEXT(digest)));
    it->fault = validate_source(it->store, it->pool, source);
    return !it->fault;
}

static bool open_run(Unpacking *it, json_object *line)
{
    json_object *tags = member(line, "tags", json_type_object);
    const char *label = json_object_get_string(member(line, "run", json_type_string));
    if (!tags || !label[0] || json_object_object_length(tags) > TAG_LIMIT)
        return refuse(it, "a run lacks its label or tags");
    if (it->run_is_empty)
        return refuse(it, "a run has no source");
    store_do(it->store, "INSERT INTO run (uid, label) VALUES ('', ?)", VALUES(TEXT(label)));
    it->run = store_last_id(it->store);
    it->run_is_empty = true;
    struct json_object_iterator end = json_object_iter_end(tags);
    for (struct json_object_iterator at = json_object_iter_begin(tags);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *value = json_object_get_string(json_object_iter_peek_value(&at));
        Error ignored = {0};
        Tag tag;
        if (!value ||
            !tag_parse(it->pool,
                       pool_printf(it->pool, "%s=%s", json_object_iter_peek_name(&at), value), &tag,
                       &ignored))
            return refuse(it, "a tag is not KEY=VALUE");
        runs_tag(it->store, it->run, tag);
    }
    return true;
}

static bool open_source(Unpacking *it, json_object *cells)
{
    Value format = TEXT(text_at(it, cells, FORMAT)), kind = TEXT(text_at(it, cells, KIND));
    Value path = TEXT(text_at(it, cells, PATH));
    if (!it->run || !format.text || !kind.text || !path.text)
        return refuse(it, "a source lacks its run, format, kind or path");
    if (++it->source_count > EMBEDDED_SOURCE_LIMIT)
        return refuse(it, "it has too many sources");
    store_do(it->store,
             "INSERT INTO source (run, priority, " EMBEDDED_SOURCE_COLUMNS ")"
             " VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             VALUES(NUMBER(it->run), format, kind, path, TEXT(text_at(it, cells, DIGEST)),
                    TEXT(text_at(it, cells, TOOL)), TEXT(text_at(it, cells, APP)),
                    TEXT(text_at(it, cells, COMMAND)), TEXT(text_at(it, cells, USER)),
                    TEXT(text_at(it, cells, JOB)),
                    NUMBER(number_in(json_object_array_get_idx(cells, STARTED)))));
    it->source = store_last_id(it->store);
    it->run_is_empty = false;
    it->crc = it->size = it->table_count = 0;
    return true;
}

/* Only names that the schema has get into the statement. */
static bool open_table(Unpacking *it, json_object *line)
{
    const char *name = json_object_get_string(member(line, "table", json_type_string));
    json_object *columns = member(line, "columns", json_type_array);
    const char *table = NULL;
    EACH (known_table, it->tables)
        table = same(*known_table, name) ? *known_table : table;
    it->width = columns ? json_object_array_length(columns) : 0;
    if (!it->source || !table || !it->width || it->width > COLUMN_LIMIT)
        return refuse(it, "it has an unknown table");
    if (++it->table_count > it->tables.count)
        return refuse(it, "it repeats a table");
    Text names = text_new(it->pool), placeholders = text_new(it->pool);
    for (size_t i = 0; i < it->width; i++) {
        const char *column = text_at(it, columns, i);
        const char *type = store_text(
            it->store, it->pool, "SELECT type FROM pragma_table_info(?) WHERE name = ? AND cid > 0",
            VALUES(TEXT(table), TEXT(column)));
        if (!type || strstr(names.data, pool_printf(it->pool, "[%s]", column)))
            return refuse(it, "it has an unknown column");
        it->is_text[i] = same(type, "TEXT");
        text_printf(&names, ", [%s]", column);
        text_add(&placeholders, ", ?");
    }
    /* A row that breaks a constraint is ignored, so that add_row() can say what is wrong. */
    it->insert = pool_printf(it->pool, "INSERT OR IGNORE INTO [%s] (source%s) VALUES (?%s)", table,
                             names.data, placeholders.data);
    return true;
}

static bool add_row(Unpacking *it, json_object *cells)
{
    Value values[1 + COLUMN_LIMIT] = {NUMBER(it->source)};
    if (!it->insert || json_object_array_length(cells) != it->width)
        return refuse(it, "a row does not fit its table");
    for (size_t i = 0; i < it->width; i++) {
        json_object *cell = json_object_array_get_idx(cells, i);
        bool is_text = it->is_text[i] && json_object_is_type(cell, json_type_string);
        values[1 + i] = is_text ? TEXT(json_object_get_string(cell)) : NUMBER(number_in(cell));
        if (cell && !is_text && (it->is_text[i] || !known(values[1 + i].number)))
            return refuse(it, "a value does not fit its column");
    }
    store_do(it->store, it->insert, (Values){values, 1 + it->width});
    return store_changes(it->store) == 1 || refuse(it, "a row is repeated or incomplete");
}

static bool open_store(Unpacking *it, json_object *line)
{
    int64_t format = json_object_get_int64(member(line, "format", json_type_int));
    if (format > SCHEMA_VERSION)
        return fail(it->error,
                    "%s has data of format %lld, and this hpcbrief reads up to format %d. Upgrade "
                    "hpcbrief.",
                    it->name, (long long)format, SCHEMA_VERSION);
    if (format < 1)
        return refuse(it, "it does not name its format");
    it->store = schema_temporary((int)format, it->name, it->error);
    if (!it->store)
        return false;
    it->tables = runs_source_tables(it->store, it->pool);
    store_begin(it->store);
    return true;
}

static bool take(Unpacking *it, json_object *line)
{
    if (!it->store)
        return open_store(it, line);
    if (json_object_is_type(line, json_type_array))
        return add_row(it, line);
    if (member(line, "table", json_type_string))
        return open_table(it, line);
    if (member(line, "source", json_type_array))
        return close_source(it) && open_source(it, member(line, "source", json_type_array));
    if (member(line, "run", json_type_string))
        return close_source(it) && open_run(it, line);
    return refuse(it, "a line is not what hpcbrief writes");
}

static bool take_lines(Unpacking *it, Stream *lines)
{
    json_tokener *parser = allocated(json_tokener_new_ex(NESTING_LIMIT));
    bool is_valid = true;
    size_t total = 0;
    for (Span text; is_valid && stream_line(lines, &text);) {
        total += text.length + 1;
        if (text.length > EMBEDDED_LINE_LIMIT || total > EMBEDDED_SIZE_LIMIT) {
            is_valid = refuse(it, "it unpacks to more than a page may hold");
            break;
        }
        json_tokener_reset(parser);
        json_object *line = json_tokener_parse_ex(parser, text.at, (int)text.length);
        is_valid = take(it, line);
        json_object_put(line);
        it->crc = crc32(it->crc, (const Bytef *)text.at, (uInt)text.length);
        it->size += text.length;
    }
    json_tokener_free(parser);
    return is_valid;
}

static bool load(Unpacking *it, Stream *lines)
{
    Error ignored = {0};
    bool is_valid = take_lines(it, lines);
    if (stream_status(lines, &ignored) != STREAM_WHOLE)
        return refuse(it, "it is cut or damaged");
    if (!is_valid || !close_source(it))
        return false;
    if (!it->source_count)
        return refuse(it, "it holds no run");
    return !it->run_is_empty || refuse(it, "a run has no source");
}

Store *embedded_unpack(Stream *lines, const char *name, Error *error)
{
    Unpacking it = {.pool = pool_new(), .name = name, .error = error};
    bool is_done =
        load(&it, lines) && store_commit(it.store, error) && schema_migrate(it.store, error);
    /* A full disk makes a row look like a duplicate, so the store's own error takes precedence. */
    if (it.fault && (!it.store || store_ok(it.store, error)))
        fail(
            error,
            "%s: the data in the page cannot be used: %s (line %zu of it). Ask for the file again, "
            "or for the profile itself.",
            name, it.fault, stream_line_number(lines));
    pool_free(it.pool);
    if (is_done)
        return it.store;
    store_close(it.store);
    return NULL;
}
