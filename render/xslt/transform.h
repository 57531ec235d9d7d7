/*
 * Applies a compiled stylesheet to a report document, and writes the result.
 *
 * XSLT is the slowest step of a small report, so the built-in HTML stylesheet can run on two
 * threads. Both go through the whole page, and each panel is laid out by the one that reaches it
 * first. The bytes are the same as with one thread.
 */
#ifndef RENDER_XSLT_TRANSFORM_H
#define RENDER_XSLT_TRANSFORM_H

#include <libxslt/security.h>
#include <stdio.h>

#include "render/xslt/template_files.h"

typedef struct {
    xsltStylesheet *stylesheet;
    xsltSecurityPrefs *security;
    TemplateFiles *files; /* serves document(), and collects the problems */
    const char *style;    /* the built-in CSS */
    bool uses_two_threads;
} Transform;

/* On failure it writes nothing, and the problems of `files` say why. */
bool transform_write(const Transform *transform, xmlDoc *document, FILE *file);

#endif
