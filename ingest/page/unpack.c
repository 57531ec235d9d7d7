#include "ingest/page/unpack.h"

#include <json.h>
#include <zlib.h>

#include "ingest/page/sound.h"
#include "store/embed/pack.h"

enum { NESTING_LIMIT = 4, COLUMN_LIMIT = 63, TAG_LIMIT = 1000 };

/* As EMBEDDED_SOURCE_COLUMNS. */
enum { FORMAT, KIND, PATH, DIGEST, TOOL, APP, COMMAND, USER, JOB, STARTED };

typedef struct {
    Reading *reading;
    Pool *pool;
    Store *store;
    Strings tables;
    bool has_format;
    const char *fault; /* what is wrong with the data */

    Origin run;     /* of the next source */
    Writer *writer; /* of the source that is open, or NULL */
    uLong crc;      /* of its lines */
    size_t size, table_count;

    const char *insert; /* for the table that is open, or NULL */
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
    Writer *writer = it->writer;
    it->writer = NULL;
    it->insert = NULL;
    if (!writer)
        return true;
    Origin *origin = &LAST(it->reading->origins);
    if (!origin->digest || !origin->digest[0]) /* --redact leaves none */
        origin->digest = pool_printf(it->pool, "%08lx-%zu-page", it->crc, it->size);
    it->fault = unsoundness(writer);
    return !it->fault;
}

static bool open_run(Unpacking *it, json_object *line)
{
    json_object *tags = member(line, "tags", json_type_object);
    const char *label = json_object_get_string(member(line, "run", json_type_string));
    if (!tags || !label[0] || json_object_object_length(tags) > TAG_LIMIT)
        return refuse(it, "a run lacks its label or tags");
    if (it->run.opens_run)
        return refuse(it, "a run has no source");
    it->run = (Origin){pool_copy(it->pool, label), .opens_run = true};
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
        PUSH(it->pool, it->run.tags, tag);
    }
    return true;
}

static bool open_source(Unpacking *it, json_object *cells)
{
    Reading *reading = it->reading;
    const char *format = text_at(it, cells, FORMAT), *path = text_at(it, cells, PATH);
    SourceKind kind = KIND_MPI;
    while (kind < KIND_GPU && !same(kind_name(kind), text_at(it, cells, KIND)))
        kind++;
    if (!it->run.label || !format || !path || !same(kind_name(kind), text_at(it, cells, KIND)))
        return refuse(it, "a source lacks its run, format, kind or path");
    if (reading->origins.count == EMBEDDED_SOURCE_LIMIT)
        return refuse(it, "it has too many sources");
    Writer *writer = reading->origins.count ? reading_add_source(reading) : reading->writer;
    writer->tool = text_at(it, cells, TOOL);
    writer->app = text_at(it, cells, APP);
    writer->command = text_at(it, cells, COMMAND);
    writer->user = text_at(it, cells, USER);
    writer->job = text_at(it, cells, JOB);
    writer->started = number_in(json_object_array_get_idx(cells, STARTED));
    writer_do(writer,
              "UPDATE source SET format = ?2, kind = ?3, priority = ?4, path = ?5 WHERE id = ?1",
              VALUES(TEXT(format), TEXT(kind_name(kind)), NUMBER(kind), TEXT(path)));
    writer_do(writer, "DELETE FROM region_part WHERE source = ?", NO_VALUES);
    it->run.digest = text_at(it, cells, DIGEST);
    PUSH(it->pool, reading->origins, it->run);
    it->run.opens_run = false;
    it->writer = writer;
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
    if (!it->writer || !table || !it->width || it->width > COLUMN_LIMIT)
        return refuse(it, "it has an unknown table");
    if (++it->table_count > it->tables.count)
        return refuse(it, "it repeats a table");
    Text names = text_new(it->pool), blanks = text_new(it->pool);
    for (size_t i = 0; i < it->width; i++) {
        const char *column = text_at(it, columns, i);
        const char *type = store_text(
            it->store, it->pool, "SELECT type FROM pragma_table_info(?) WHERE name = ? AND cid > 0",
            VALUES(TEXT(table), TEXT(column)));
        if (!type || strstr(names.data, pool_printf(it->pool, "[%s]", column)))
            return refuse(it, "it has an unknown column");
        it->is_text[i] = same(type, "TEXT");
        text_printf(&names, ", [%s]", column);
        text_add(&blanks, ", ?");
    }
    /* A row that breaks a constraint is this page's fault, and is not to fail the whole store. */
    it->insert = pool_printf(it->pool, "INSERT OR IGNORE INTO [%s] (source%s) VALUES (?%s)", table,
                             names.data, blanks.data);
    return true;
}

static bool add_row(Unpacking *it, json_object *cells)
{
    Value values[COLUMN_LIMIT];
    if (!it->insert || json_object_array_length(cells) != it->width)
        return refuse(it, "a row does not fit its table");
    for (size_t i = 0; i < it->width; i++) {
        json_object *cell = json_object_array_get_idx(cells, i);
        bool is_text = it->is_text[i] && json_object_is_type(cell, json_type_string);
        values[i] = is_text ? TEXT(json_object_get_string(cell)) : NUMBER(number_in(cell));
        if (cell && !is_text && (it->is_text[i] || !known(values[i].number)))
            return refuse(it, "a value does not fit its column");
    }
    writer_do(it->writer, it->insert, (Values){values, it->width});
    return store_changes(it->store) == 1 || refuse(it, "a row is repeated or incomplete");
}

static bool check_format(Unpacking *it, json_object *line, const char *name)
{
    int64_t format = json_object_get_int64(member(line, "format", json_type_int));
    it->has_format = true;
    if (format > EMBEDDED_FORMAT)
        return fail(it->reading->error,
                    "%s has data of format %lld, and this hpcbrief reads up to format %d. Upgrade "
                    "hpcbrief.",
                    name, (long long)format, EMBEDDED_FORMAT);
    return format >= 1 || refuse(it, "it does not name its format");
}

static bool take(Unpacking *it, json_object *line, const char *name)
{
    if (!it->has_format)
        return check_format(it, line, name);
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

static bool take_lines(Unpacking *it, Stream *lines, const char *name)
{
    json_tokener *parser = allocated(json_tokener_new_ex(NESTING_LIMIT));
    bool is_sound = true;
    size_t total = 0;
    for (Span text; is_sound && stream_line(lines, &text);) {
        total += text.length + 1;
        if (text.length > EMBEDDED_LINE_LIMIT || total > EMBEDDED_SIZE_LIMIT) {
            is_sound = refuse(it, "it unpacks to more than a page may hold");
            break;
        }
        json_tokener_reset(parser);
        json_object *line = json_tokener_parse_ex(parser, text.at, (int)text.length);
        is_sound = take(it, line, name);
        json_object_put(line);
        it->crc = crc32(it->crc, (const Bytef *)text.at, (uInt)text.length);
        it->size += text.length;
    }
    json_tokener_free(parser);
    return is_sound;
}

bool unpack_parcel(Reading *reading, Stream *lines, const char *name)
{
    Store *store = reading->writer->store;
    Unpacking it = {reading, reading->pool, store, runs_source_tables(store, reading->pool)};
    Error problem = {0};
    bool is_sound = take_lines(&it, lines, name);
    if (stream_status(lines, &problem) != STREAM_WHOLE)
        is_sound = refuse(&it, "it is cut or damaged");
    is_sound =
        is_sound && close_source(&it) && (reading->origins.count || refuse(&it, "it holds no run"));
    if (it.fault)
        fail(
            reading->error,
            "%s: the data in the page cannot be used: %s (line %zu of it). Ask for the file again, "
            "or for the profile itself.",
            name, it.fault, stream_line_number(lines));
    return is_sound;
}
