/* Builds and writes JSON with json-c. A value that is missing is left out. */
#ifndef RENDER_EXPORT_JSON_BUILD_H
#define RENDER_EXPORT_JSON_BUILD_H

#include <json.h>
#include <stdio.h>

#include "analysis/column.h"

/* These return a new reference, which json_write() or a parent object takes over. */
json_object *json_new_object(void);
json_object *json_row(const Column *columns, const Value *cells);

/* Adds a member, unless it is NULL or missing. */
void json_put(json_object *object, const char *key, json_object *member);
void json_put_value(json_object *object, const char *key, Value value);

/* These return what they made or added, which the parent owns. */
json_object *json_append(json_object *array, json_object *item);
json_object *json_put_array(json_object *object, const char *key);
json_object *json_put_object(json_object *object, const char *key);

/* Writes the object, indented or on one line, and releases it. */
void json_write(json_object *object, bool indent, FILE *file);

#endif
