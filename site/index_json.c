#include "site/index_json.h"

#include "base/stream.h"
#include "base/text.h"
#include "base/version.h"
#include "render/export/json.h"
#include "site/site.h"

/* A run to a line, so that neither direction holds more than one run's JSON in memory. */
void index_json_write(RunIndex rows, FILE *file)
{
    Pool *pool = pool_new();
    fputs("{\"format\": 1, \"generator\": \"hpcbrief " HPCBRIEF_VERSION "\", \"runs\": [", file);
    EACH (entry, rows) {
        const char *program = index_row_text(*entry, INDEX_PROGRAM);
        json_object *row = json_row(index_columns, (*entry)->cells);
        json_put_value(row, "page", TEXT(site_run_path(pool, index_row_text(*entry, INDEX_ID))));
        json_put_value(row, "program_page", TEXT(site_program_path(pool, program, "html")));
        fputs(entry == rows.items ? "\n" : ",\n", file);
        json_write(row, false, file);
    }
    fputs("\n]}\n", file);
    pool_free(pool);
}

static Value read_cell(Pool *pool, json_object *row, const Column *column)
{
    json_object *cell = json_object_object_get(row, column->key);
    if (!cell || json_object_is_type(cell, json_type_string) != unit_is_text(column->unit))
        return NUMBER(MISSING);
    if (!unit_is_text(column->unit))
        return NUMBER(json_object_get_double(cell));
    Text text = text_new(pool);
    text_add_clean(&text, span_of(json_object_get_string(cell)));
    return TEXT(text.data);
}

static IndexRow *read_entry(Pool *pool, json_tokener *tokener, Span line)
{
    json_tokener_reset(tokener);
    line.length -= span_ends(line, ",");
    json_object *row = json_tokener_parse_ex(tokener, line.at, (int)line.length);
    IndexRow *entry = NEW(pool, IndexRow);
    for (size_t i = 0; i < INDEX_COLUMN_COUNT; i++)
        entry->cells[i] = read_cell(pool, row, &index_columns[i]);
    json_object_put(row);
    return entry;
}

RunIndex index_json_read(Pool *pool, const char *path)
{
    RunIndex rows = {0};
    Stream *stream = stream_open(path, &(Error){0});
    if (!stream)
        return rows;
    json_tokener *tokener = allocated(json_tokener_new());
    for (Span line; stream_line(stream, &line);) {
        IndexRow *entry = read_entry(pool, tokener, line);
        if (index_row_text(entry, INDEX_ID) && index_row_text(entry, INDEX_STAMP) &&
            index_row_text(entry, INDEX_LABEL))
            PUSH(pool, rows, entry);
    }
    json_tokener_free(tokener);
    stream_close(stream);
    return rows;
}
