/* What the pages of a site have in common. */
#ifndef SITE_PARTS_H
#define SITE_PARTS_H

#include "render/blocks/grid.h"
#include "site/site.h"

/* A document being drawn. */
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

/* Words after the title, and a link among them. */
void site_doc_detail(SiteDoc *doc, Message message);
void add_back_link(Node *heading, const char *text, const char *href);

/* Its name for readers, which a run without one has too. */
const char *program_name(const IndexRow *entry);

/* Links the cell "program" of the grid's last row to the page of the run's program, if any. */
void link_program(const SiteDoc *doc, Grid *grid, const IndexRow *entry);

/* A cell of core-hours. Those of a short test run need no digits, and read "<0.001". */
Value hours_value(double hours);

/* A table of the runs in their order, linked to their reports and programs. */
void add_runs(SiteDoc *doc, Node *panel, RunIndex runs, const char *layout);

/* The same for the newest `limit` of them, newest first, and a note if that is not all. */
void add_newest_runs(SiteDoc *doc, Node *panel, RunIndex rows, size_t limit, const char *layout);

#endif
