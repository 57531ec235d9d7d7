/* Builds the report document, which render/xslt/templates.h then turns into HTML or text. */
#ifndef RENDER_REPORT_H
#define RENDER_REPORT_H

#include "render/page.h"

/* A report of more runs than this is only a list of them. */
enum { REPORT_SIDE_LIMIT = 20 };

/*
 * report_new() returns the root of an empty document, and add_page() adds a tab to it. Free the
 * document with xmlFreeDoc(root->doc).
 */
Node *report_new(void);
Node *add_page(Node *root, const char *id, const char *title);

/* Builds the report of one or more runs. Free it with xmlFreeDoc(). */
xmlDoc *report_build(Runs runs, const ReportOptions *options);

#endif
