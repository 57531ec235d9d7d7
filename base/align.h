/*
 * Lines up several lists by their keys, as a full outer join does. Items with one key form a group.
 * When a list has a key several times, those items are matched with the other lists' in order.
 *
 * Start with (Alignment){.pool = pool}, which owns everything. Add the keys of one list, end the
 * list, and go on with the next.
 */
#ifndef BASE_ALIGN_H
#define BASE_ALIGN_H

#include "base/intern.h"

/* The groups that have one key, and how many of them the current list has used so far. */
typedef struct {
    Indexes groups;
    size_t used;
} KeyGroups;

typedef struct {
    Pool *pool;
    Indexes order; /* the groups of the ended lists, in each list's own order where possible */

    /* The rest is private. */
    Interner keys;
    LIST(KeyGroups) by_key;
    Indexes current; /* the group of each item of the current list */
    size_t group_count;
} Alignment;

/* Adds an item to the current list, and returns its group. Groups are numbered from 0. */
size_t alignment_add(Alignment *alignment, const char *key);

/*
 * Ends the current list and updates `order`. A group that is new in this list is placed just before
 * the next group of the list that was already known.
 */
void alignment_end_list(Alignment *alignment);

#endif
