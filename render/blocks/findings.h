/* Findings and caveats in words, for the report document and for JSON. */
#ifndef RENDER_BLOCKS_FINDINGS_H
#define RENDER_BLOCKS_FINDINGS_H

#include <json.h>

#include "analysis/findings/findings.h"
#include "render/page.h"

/* A <findings> block. Each must come after its parent. `prefix` starts their fragments. */
Node *add_findings(Page *page, Node *parent, Findings findings, const char *prefix);

/* The panel of all that the rules say of the page's run. */
void add_diagnosis(Page *page, PanelWidth width);

/* A new array, as docs/json.md describes it. */
json_object *json_findings(const Words *words, Pool *pool, Findings findings);

/* Adds findings, caveats, passed, not_checkable and what the user changed of the rules. */
void json_put_diagnosis(json_object *object, const Words *words, Run *run);

#endif
