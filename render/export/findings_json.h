/* Writes findings and caveats as JSON, with their sentences. */
#ifndef RENDER_EXPORT_FINDINGS_JSON_H
#define RENDER_EXPORT_FINDINGS_JSON_H

#include "analysis/findings/findings.h"
#include "render/export/json_build.h"
#include "render/words.h"

/* A new array, as docs/scripting.md describes it. */
json_object *json_findings(const Words *words, Pool *pool, Findings findings);

/*
 * Adds the members findings, caveats, passed and not_checkable, and any changes that the user made
 * to the rules.
 */
void json_put_diagnosis(json_object *object, const Words *words, Run *run);

#endif
