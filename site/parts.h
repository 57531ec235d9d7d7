/* What the pages of a site have in common. */
#ifndef SITE_PARTS_H
#define SITE_PARTS_H

#include "render/blocks/grid.h"
#include "site/site.h"

/* A document of the site that is being built. */
typedef struct {
    Page page;
    Words *words;
    Node *root, *heading;
    const char *to_root; /* "" or "../" */
} SiteDoc;

SiteDoc site_doc_begin(const char *to_root, const ReportOptions *options);
xmlDoc *site_doc_end(SiteDoc *doc);

/* Starts a tab. */
void site_doc_tab(SiteDoc *doc, const char *id, const char *title);

/* site_doc_detail() adds a phrase after the title, and add_back_link() adds a link there. */
void site_doc_detail(SiteDoc *doc, Message message);
void add_back_link(Node *heading, const char *text, const char *href);

/* Returns the program's name for display, or "(unnamed)". */
const char *program_name(const IndexRow *entry);

/* Links the cell "program" of the grid's last row to the page of the run's program, if any. */
void link_program(const SiteDoc *doc, Grid *grid, const IndexRow *entry);

/* Returns a cell of core-hours. A very short run shows "<0.001". */
Value hours_value(double hours);

/* Adds a table of the runs, in the given order, with links to their reports and programs. */
void add_runs(SiteDoc *doc, Node *panel, RunIndex runs, const char *layout);

/*
 * Like add_runs(), for the newest `limit` runs, newest first. It adds a note if some are left out.
 */
void add_newest_runs(SiteDoc *doc, Node *panel, RunIndex rows, size_t limit, const char *layout);

#endif
