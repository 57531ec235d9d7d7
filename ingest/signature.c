#include "ingest/signature.h"

Span without_return_type(Span declaration)
{
    if (!span_find(declaration, ")") || span_find(declaration, "operator"))
        return declaration;
    size_t start = 0;
    int depth = 0; /* the nesting depth of template arguments */
    for (size_t at = 0; at < declaration.length; at++) {
        char c = declaration.at[at];
        depth += (c == '<') - (c == '>');
        if (c == '(' && !depth)
            return at == start ? declaration : span_after(declaration, start);
        if (!depth && (c == ' ' || c == '*' || c == '&'))
            start = at + 1;
    }
    return declaration;
}
