/*
 * Functions on text for the templates, which XSLT 1.0 could compute only slowly or with arithmetic
 * and recursion. Their namespace is urn:hpcbrief.
 *
 *     fill(text, first, rest)   the words in lines of 80 columns, each after its prefix
 *     command(text, indent)     the same for a shell command, which can still be pasted
 *     align(lines, sides)       tab-separated lines as columns; `sides` has an l or r for each
 *     quote(text)               text that Markdown leaves as it is
 *     quote-code(text)          the same, set as code
 *     look-up(list, key, other) the key's value in a list "|KEY=VALUE|KEY=VALUE", or else `other`
 */
#ifndef RENDER_XSLT_TEXT_FUNCTIONS_H
#define RENDER_XSLT_TEXT_FUNCTIONS_H

#include <libxslt/xsltInternals.h>

void text_functions_register(xsltTransformContext *context);

#endif
