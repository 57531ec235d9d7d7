/* The members "comparison" and "check" of the JSON (docs/json.md). */
#ifndef RENDER_JSON_COMPARISON_H
#define RENDER_JSON_COMPARISON_H

#include "analysis/check.h"
#include "render/json.h"

/* Adds to the report those that are not NULL. */
void json_put_comparison(json_object *report, const Comparison *comparison, const CiCheck *check);

#endif
