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

/*
 * `folder` may be NULL. Writing a page uses at most `threads` threads. Free the result with
 * templates_free().
 */
Templates *templates_new(const char *folder, size_t threads);
void templates_free(Templates *templates);

/*
 * Compiles a format's stylesheet ahead of its first use, so that another thread can build the
 * document meanwhile. templates_write() reports any fault in it.
 */
void templates_compile(Templates *templates, const char *format);

/*
 * Writes the document in a format, which is "xml" for the document itself or else the name of a
 * stylesheet. The caller checks the FILE for write errors. libxslt reports errors through globals,
 * so only one thread at a time may call this.
 */
bool templates_write(Templates *templates, xmlDoc *document, const char *format, FILE *file,
                     Error *error);

#endif
