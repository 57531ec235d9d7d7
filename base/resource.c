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
