/* The report document. render/xslt/templates.h lays it out. */
#ifndef RENDER_REPORT_H
#define RENDER_REPORT_H

#include "render/page.h"

/* A report of more runs than this is only a list of them. */
enum { REPORT_SIDE_LIMIT = 20 };

/* The root of an empty document, and a tab in one. End it with xmlFreeDoc(root->doc). */
Node *report_new(void);
Node *add_page(Node *root, const char *id, const char *title);

/* Builds the report of one or more runs. Free it with xmlFreeDoc(). */
xmlDoc *report_build(Runs runs, const ReportOptions *options);

#endif
