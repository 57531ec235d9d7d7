#include "base/align.h"

size_t alignment_add(Alignment *alignment, const char *key)
{
    Pool *pool = alignment->keys.pool = alignment->pool;
    size_t number = intern(&alignment->keys, span_of(key));
    if (number == alignment->by_key.count)
        PUSH(pool, alignment->by_key, (KeyGroups){0});
    KeyGroups *same_key = &alignment->by_key.items[number];
    if (same_key->used == same_key->groups.count)
        PUSH(pool, same_key->groups, alignment->group_count++);
    size_t group = same_key->groups.items[same_key->used++];
    PUSH(pool, alignment->current, group);
    return group;
}

/* New groups get consecutive numbers, so adjacent new groups form a range. */
typedef struct {
    size_t first, end;
} Range;

static void push_range(Pool *pool, Indexes *order, Range range)
{
    for (size_t group = range.first; group < range.end; group++)
        PUSH(pool, *order, group);
}

void alignment_end_list(Alignment *alignment)
{
    Pool *pool = alignment->pool;
    size_t old_count = alignment->order.count;
    Range *new_before = NEW_ARRAY(pool, Range, old_count + 1);
    Range pending = {.first = old_count, .end = old_count};
    EACH (group, alignment->current) {
        if (*group >= old_count) {
            pending.end++;
        } else {
            new_before[*group] = pending;
            pending.first = pending.end;
        }
    }
    Indexes order = {0};
    EACH (group, alignment->order) {
        push_range(pool, &order, new_before[*group]);
        PUSH(pool, order, *group);
    }
    push_range(pool, &order, pending);
    pool_release(new_before);
    alignment->order = order;
    alignment->current.count = 0;
    EACH (same_key, alignment->by_key)
        same_key->used = 0;
}
