/* The members "comparison" and "check" of the JSON (docs/scripting.md). */
#ifndef RENDER_EXPORT_JSON_COMPARISON_H
#define RENDER_EXPORT_JSON_COMPARISON_H

#include "analysis/history/ci_check.h"
#include "render/export/json.h"

/* Adds each of the two members to the report, unless its argument is NULL. */
void json_put_comparison(json_object *report, const Comparison *comparison, const CiCheck *check);

#endif
