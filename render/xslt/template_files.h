/*
 * The files that templates may read. "hpcbrief:/NAME" is templates/NAME as it was built in, and
 * "own:/NAME" lies in the user's folder. An image reads as its data: URI, and CSS as its text.
 */
#ifndef RENDER_XSLT_TEMPLATE_FILES_H
#define RENDER_XSLT_TEMPLATE_FILES_H

#include <libxml/tree.h>

#include "base/text.h"

#define BUILT_IN_ROOT "hpcbrief:/"
#define OWN_ROOT "own:/"

enum { TEMPLATE_FILE_LIMIT = 1 << 22 };

typedef struct {
    Pool *pool;
    const char *folder; /* may be NULL */
    Text problems;      /* lines, in libxml2's and libxslt's words or in ours */
} TemplateFiles;

/* The caller frees it. Its `_private` is `files`. On failure NULL, with a line in `problems`. */
xmlDoc *template_load(TemplateFiles *files, const char *uri);

/* The first problem, as "FILE:LINE: what is wrong" where the place is known. */
const char *template_problem(const TemplateFiles *files);

#endif
