/*
 * Lays a report document out with XSLT. The templates are the built-in ones, and those of a folder
 * if one is given (docs/templates.md). They can read each other, and reach nothing else.
 */
#ifndef RENDER_XSLT_TEMPLATES_H
#define RENDER_XSLT_TEMPLATES_H

#include <libxml/tree.h>
#include <stdio.h>

#include "base/error.h"

typedef struct Templates Templates;

/* `folder` may be NULL. Each stylesheet is compiled when first used. End with templates_free(). */
Templates *templates_new(const char *folder);
void templates_free(Templates *templates);

/*
 * `format` is "xml" for the document itself, or the name of a stylesheet. Errors of writing stay in
 * the FILE. libxslt's messages go through globals, so only one thread at a time may be in here.
 */
bool templates_write(Templates *templates, xmlDoc *document, const char *format, FILE *file,
                     Error *error);

#endif
