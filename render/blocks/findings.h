/* Findings and caveats in words, for the report document. */
#ifndef RENDER_BLOCKS_FINDINGS_H
#define RENDER_BLOCKS_FINDINGS_H

#include "analysis/findings/findings.h"
#include "render/page.h"

/* A finding links to the row that it blames. Leave the links out if that run has no tabs. */
typedef enum { WITH_LINKS, WITHOUT_LINKS } FindingLinks;

/* A <findings> block. Each must come after its parent. `prefix` starts their fragments. */
void add_findings(Page *page, Node *parent, Findings findings, const char *prefix,
                  FindingLinks links);

/* The panel of all that the rules say of the page's run. */
void add_diagnosis(Page *page, PanelWidth width);

/* A note for each. It belongs below any findings whose confidence it has lowered. */
void add_caveats(Page *page, Node *parent, Findings caveats);

#endif
