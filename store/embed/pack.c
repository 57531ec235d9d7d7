#include "store/embed/pack.h"

#include <json.h>
#include <sqlite3.h>
#define ZLIB_CONST
#include <zlib.h>

#include "store/query.h"
#include "store/schema.h"

enum { GZIP_WINDOW = 15 + 16, MEMORY_LEVEL = 8 };

struct EmbeddedData {
    Pool *pool;
    const char *without;
    z_stream packer;
    Text packed;
    size_t sources;
    bool is_too_large;
};

static void pack(EmbeddedData *data, Span bytes, int flush)
{
    unsigned char room[1 << 14];
    data->packer.next_in = (const Bytef *)bytes.at;
    data->packer.avail_in = (uInt)bytes.length;
    do {
        data->packer.next_out = room;
        data->packer.avail_out = sizeof room;
        deflate(&data->packer, flush);
        text_add_span(&data->packed,
                      (Span){(const char *)room, sizeof room - data->packer.avail_out});
    } while (!data->packer.avail_out);
}

/* Writes the value and releases it. */
static void put_line(EmbeddedData *data, json_object *value)
{
    const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN);
    require_memory(text != NULL);
    Span line = span_of(text);
    data->is_too_large |= line.length > EMBEDDED_LINE_LIMIT ||
                          data->packer.total_in + line.length >= EMBEDDED_SIZE_LIMIT;
    if (!data->is_too_large) {
        pack(data, line, Z_NO_FLUSH);
        pack(data, span_of("\n"), Z_NO_FLUSH);
    }
    json_object_put(value);
}

static json_object *object_with(const char *key, json_object *member)
{
    json_object *object = allocated(json_object_new_object());
    require_memory(json_object_object_add(object, key, allocated(member)) == 0);
    return object;
}

static json_object *cell_at(const Query *row, int column)
{
    if (sqlite3_column_type(row->statement, column) == SQLITE_TEXT)
        return allocated(json_object_new_string(query_text(row, column)));
    double number = query_number(row, column);
    return known(number) ? allocated(json_object_new_double_s(number, exact_digits(number).text))
                         : NULL;
}

static json_object *cells_of(const Query *row, int first)
{
    json_object *cells = allocated(json_object_new_array());
    for (int column = first; column < sqlite3_column_count(row->statement); column++)
        require_memory(json_object_array_add(cells, cell_at(row, column)) == 0);
    return cells;
}

static void put_heading(EmbeddedData *data, const char *table, const Query *row)
{
    json_object *heading = object_with("table", json_object_new_string(table));
    json_object *names = allocated(json_object_new_array());
    for (int column = 1; column < sqlite3_column_count(row->statement); column++)
        require_memory(
            json_object_array_add(names, allocated(json_object_new_string(
                                             sqlite3_column_name(row->statement, column)))) == 0);
    require_memory(json_object_object_add(heading, "columns", names) == 0);
    put_line(data, heading);
}

static void put_table(EmbeddedData *data, Store *store, const char *table, int64_t source)
{
    const char *sql = pool_printf(data->pool, "SELECT * FROM [%s] WHERE source = ?", table);
    size_t rows = 0;
    EACH_ROW (row, store, sql, VALUES(NUMBER(source))) {
        if (!rows++)
            put_heading(data, table, &row);
        put_line(data, cells_of(&row, 1));
    }
}

EmbeddedData *embedded_new(Pool *pool, const char *without)
{
    EmbeddedData *data = NEW(pool, EmbeddedData);
    *data = (EmbeddedData){pool, without, .packed = text_new(pool)};
    int result = deflateInit2(&data->packer, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    require_memory(result == Z_OK);
    put_line(data, object_with("format", json_object_new_int(SCHEMA_VERSION)));
    return data;
}

void embedded_add_run(EmbeddedData *data, Store *store, int64_t run, const char *label)
{
    Values serial = VALUES(NUMBER(run));
    json_object *opening = object_with("run", json_object_new_string(label));
    json_object *tags = allocated(json_object_new_object());
    EACH_ROW (row, store, "SELECT key, value FROM tag WHERE run = ? ORDER BY key", serial)
        require_memory(json_object_object_add(tags, query_text(&row, 0), cell_at(&row, 1)) == 0);
    require_memory(json_object_object_add(opening, "tags", tags) == 0);
    put_line(data, opening);

    Strings tables = runs_source_tables(store, data->pool);
    EACH_ROW (row, store,
              "SELECT id, " EMBEDDED_SOURCE_COLUMNS " FROM source WHERE run = ? ORDER BY id",
              serial) {
        data->is_too_large |= ++data->sources > EMBEDDED_SOURCE_LIMIT;
        put_line(data, object_with("source", cells_of(&row, 1)));
        EACH (table, tables)
            if (!matches_any(*table, PROGRAM_TEXT_TABLES) &&
                (!data->without || !matches_any(*table, data->without)))
                put_table(data, store, *table, query_id(&row, 0));
    }
}

bool embedded_close(EmbeddedData *data, Span *bytes, Error *error)
{
    pack(data, span_of(""), Z_FINISH);
    deflateEnd(&data->packer);
    *bytes = text_span(&data->packed);
    return !data->is_too_large ||
           fail(error,
                "the data is too large for a page, which holds %d MiB of it and %d sources. Add "
                "--no-detail, name fewer runs, or send the profile itself.",
                EMBEDDED_SIZE_LIMIT >> 20, EMBEDDED_SOURCE_LIMIT);
}
