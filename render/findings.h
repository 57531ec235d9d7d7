/* Findings and caveats in words, for the report document and for JSON. */
#ifndef RENDER_FINDINGS_H
#define RENDER_FINDINGS_H

#include <json.h>

#include "analysis/findings.h"
#include "render/page.h"

/* A <findings> block. Each must come after its parent. `prefix` starts their fragments. */
Node *add_findings(Page *page, Node *parent, Findings findings, const char *prefix);

/* A note for each. */
void add_caveats(Page *page, Node *parent, Findings caveats);

/* The panel of all that the rules say of the page's run. */
void add_diagnosis(Page *page, Width width);

/* New arrays, as docs/json.md describes them. */
json_object *json_findings(const Words *words, Pool *pool, Findings findings);
json_object *json_caveats(const Words *words, Pool *pool, Findings caveats);

/* Adds findings, caveats, passed, not_checkable and what the user changed of the rules. */
void json_put_diagnosis(json_object *object, const Words *words, Run *run);

#endif
