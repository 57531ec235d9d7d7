#include "base/resource.h"

#include "base/text.h"

const Resource *resource_find(const char *name)
{
    for (const Resource *resource = resources; resource->name; resource++)
        if (same(resource->name, name))
            return resource;
    return NULL;
}

const char *resource_join(Pool *pool, const char *pattern)
{
    Text joined = text_new(pool);
    for (const Resource *resource = resources; resource->name; resource++)
        if (matches_any(resource->name, pattern))
            text_add(&joined, resource->data);
    return joined.data;
}

ResourceRows resource_rows(Pool *pool, const char *name)
{
    ResourceRows rows = {0};
    for (Span rest = span_of(resource_find(name)->data), line; span_split(&rest, '\n', &line);) {
        if (!line.length || span_starts(line, "#"))
            continue;
        Strings cells = {0};
        for (Span cell; span_split(&line, '\t', &cell);)
            PUSH(pool, cells, span_copy(pool, cell));
        PUSH(pool, rows, cells);
    }
    return rows;
}
