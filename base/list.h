/*
 * Growable arrays whose items live in a pool. A zeroed list is empty, and setting `count` to 0
 * empties one for reuse. Growing moves the items, so keep indexes rather than pointers.
 * The macros evaluate their list more than once.
 */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdlib.h>

#include "base/pool.h"
#include "base/span.h"

#define LIST(Type)              \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

typedef LIST(const char *) Strings;
typedef LIST(size_t) Indexes;

/* Appends an item: PUSH(pool, list, 3) or PUSH(pool, list, (Point){1, 2}). */
#define PUSH(pool, list, ...)                                                                \
    do {                                                                                     \
        if ((list).count == (list).capacity)                                                 \
            (list).items = list_grow(pool, (list).items, &(list).capacity, ITEM_SIZE(list)); \
        (list).items[(list).count] = __VA_ARGS__;                                            \
        (list).count++;                                                                      \
    } while (0)

/* Loops with `item` pointing at each item in turn. The list must not grow meanwhile. */
#define EACH(item, list)                                 \
    for (__typeof__(*(list).items) *item = (list).items; \
         (item) && (item) < (list).items + (list).count; (item)++)

#define LAST(list) ((list).items[(list).count - 1])
#define ITEM_SIZE(list) sizeof(__typeof__(*(list).items))

#define SORT(list, compare) \
    ((list).count ? qsort((list).items, (list).count, ITEM_SIZE(list), compare) : (void)0)

/* The three-way comparison that qsort() needs for ascending order. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int by_rising_string(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static inline bool strings_have(Strings strings, const char *string)
{
    EACH (item, strings)
        if (same(*item, string))
            return true;
    return false;
}

static inline void *list_grow(Pool *pool, void *items, size_t *capacity, size_t size)
{
    *capacity = *capacity ? *capacity * 2 : 8;
    return pool_resize(pool, items, *capacity, size);
}

#endif
