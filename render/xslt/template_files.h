/*
 * Loads the files that templates may read. "hpcbrief:/NAME" is the built-in templates/NAME, and
 * "own:/NAME" is in the user's folder. An image is read as its data: URI, and CSS as its text.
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
    Text problems; /* one problem on each line, in our words or in those of libxml2 and libxslt */
} TemplateFiles;

/*
 * Returns a document that the caller frees, and whose `_private` is `files`. On failure it returns
 * NULL, and adds a line to `problems`.
 */
xmlDoc *template_load(TemplateFiles *files, const char *uri);

/* Returns the first problem, as "FILE:LINE: what is wrong" if its place is known. */
const char *template_problem(const TemplateFiles *files);

/* An error handler for libxml2 and libxslt. Its context is the `problems` of a TemplateFiles. */
void template_note_problem(void *context, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
