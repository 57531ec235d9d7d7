/* Findings and caveats in words, for the report document. */
#ifndef RENDER_BLOCKS_FINDINGS_H
#define RENDER_BLOCKS_FINDINGS_H

#include "analysis/findings/findings.h"
#include "render/page.h"

/* A <findings> block. Each must come after its parent. `prefix` starts their fragments. */
Node *add_findings(Page *page, Node *parent, Findings findings, const char *prefix);

/* The panel of all that the rules say of the page's run. */
void add_diagnosis(Page *page, PanelWidth width);

/* A note for each. It belongs below any findings whose confidence it has lowered. */
void add_caveats(Page *page, Node *parent, Findings caveats);

#endif
