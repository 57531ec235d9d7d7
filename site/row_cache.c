#include "site/row_cache.h"

#include "base/text.h"
#include "render/export/json.h"

const char *row_cache_encode(Pool *pool, const IndexRow *row)
{
    json_object *object = json_row(index_columns, row->cells);
    const char *text = json_object_to_json_string_ext(object, JSON_C_TO_STRING_PLAIN);
    require_memory(text != NULL);
    text = pool_copy(pool, text);
    json_object_put(object);
    return text;
}

static Value decode_cell(Pool *pool, json_object *object, const Column *column)
{
    json_object *cell = json_object_object_get(object, column->key);
    if (!cell || json_object_is_type(cell, json_type_string) != unit_is_text(column->unit))
        return NUMBER(MISSING);
    if (!unit_is_text(column->unit))
        return NUMBER(json_object_get_double(cell));
    Text text = text_new(pool);
    text_add_clean(&text, span_of(json_object_get_string(cell)));
    return TEXT(text.data);
}

IndexRow *row_cache_decode(Pool *pool, const char *text)
{
    json_object *object = text ? json_tokener_parse(text) : NULL;
    IndexRow *row = NEW(pool, IndexRow);
    for (size_t i = 0; i < INDEX_COLUMN_COUNT; i++)
        row->cells[i] = decode_cell(pool, object, &index_columns[i]);
    json_object_put(object);
    bool is_whole = index_row_text(row, INDEX_ID) && index_row_text(row, INDEX_STAMP) &&
                    index_row_text(row, INDEX_LABEL);
    return is_whole ? row : NULL;
}
