/* Writes findings and caveats into the report document. */
#ifndef RENDER_BLOCKS_FINDINGS_H
#define RENDER_BLOCKS_FINDINGS_H

#include "analysis/findings/findings.h"
#include "render/page.h"

/* A finding links to the row that it blames. Leave the links out if that run has no tabs. */
typedef enum { WITH_LINKS, WITHOUT_LINKS } FindingLinks;

/*
 * Adds a <findings> block. Each finding must come after its parent in the list. `prefix` starts the
 * findings' URL fragments.
 */
void add_findings(Page *page, Node *parent, Findings findings, const char *prefix,
                  FindingLinks links);

/* Adds the panel with the findings, caveats and checks of the page's run. */
void add_diagnosis(Page *page, PanelWidth width);

/*
 * Adds a note for each caveat. Put the notes below the findings whose confidence they have lowered.
 * The findings that were added with the same `prefix` link to the first note. `prefix` may be NULL.
 */
void add_caveats(Page *page, Node *parent, Findings caveats, const char *prefix);

#endif
