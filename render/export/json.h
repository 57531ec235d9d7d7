/* Runs as JSON, uncut and unrounded (docs/scripting.md). What is missing is left out. */
#ifndef RENDER_EXPORT_JSON_H
#define RENDER_EXPORT_JSON_H

#include "analysis/table.h"
#include "render/export/json_build.h"

/* Returns a new reference, which json_write() or a parent object takes over. */
json_object *json_report(Runs runs);

#endif
