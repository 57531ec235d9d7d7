#include "render/export/json_build.h"

json_object *json_new_object(void)
{
    return allocated(json_object_new_object());
}

json_object *json_append(json_object *array, json_object *item)
{
    require_memory(json_object_array_add(array, item) == 0);
    return item;
}

json_object *json_put_array(json_object *object, const char *key)
{
    json_object *array = allocated(json_object_new_array());
    json_put(object, key, array);
    return array;
}

json_object *json_put_object(json_object *object, const char *key)
{
    json_object *member = json_new_object();
    json_put(object, key, member);
    return member;
}

void json_put(json_object *object, const char *key, json_object *member)
{
    if (member)
        require_memory(json_object_object_add(object, key, member) == 0);
}

void json_put_value(json_object *object, const char *key, Value value)
{
    if (value.text)
        json_put(object, key, allocated(json_object_new_string(value.text)));
    else if (known(value.number))
        json_put(
            object, key,
            allocated(json_object_new_double_s(value.number, exact_digits(value.number).text)));
}

json_object *json_row(const Column *columns, const Value *cells)
{
    json_object *row = json_new_object();
    for (size_t i = 0; columns[i].key; i++)
        json_put_value(row, columns[i].key, cells[i]);
    return row;
}

void json_write(json_object *object, bool indent, FILE *file)
{
    int flags = JSON_C_TO_STRING_NOSLASHESCAPE |
                (indent ? JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED : 0);
    const char *text = json_object_to_json_string_ext(object, flags);
    require_memory(text != NULL);
    fputs(text, file);
    fputs(indent ? "\n" : "", file);
    json_object_put(object);
}
