/* The SQL, templates and assets that scripts/embed builds into the program. */
#ifndef BASE_RESOURCE_H
#define BASE_RESOURCE_H

#include "base/list.h"

typedef struct {
    const char *name; /* its path in the source tree */
    const char *data; /* followed by a NUL */
    size_t size;
} Resource;

/* All resources, sorted by name. The array ends with an entry whose name is NULL. */
extern const Resource resources[];

/* The resource of that name, or NULL. */
const Resource *resource_find(const char *name);

/* The text of every resource whose name matches the shell pattern, joined in name order. */
const char *resource_join(Pool *pool, const char *pattern);

typedef LIST(Strings) ResourceRows;

/*
 * Splits a tab-separated resource into rows of cells, skipping blank lines and # comments. The
 * resource must exist.
 */
ResourceRows resource_rows(Pool *pool, const char *name);

#endif
