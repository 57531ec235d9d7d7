#include "ingest/group.h"

#include "base/path.h"

/* Bundles that have a key in common. */
typedef struct {
    Interner keys;
    Groups groups; /* by key */
} Partition;

static void partition_add(Partition *partition, const char *key, Bundle *bundle)
{
    Pool *pool = partition->keys.pool;
    size_t number = intern(&partition->keys, span_of(key));
    if (number == partition->groups.count)
        PUSH(pool, partition->groups, (Group){0});
    PUSH(pool, partition->groups.items[number], bundle);
}

static const Group *partition_find(const Partition *partition, const char *key)
{
    return &partition->groups.items[intern_find(&partition->keys, span_of(key))];
}

/* Its folder, or the command line. */
static const char *place_of(Pool *pool, const Bundle *bundle)
{
    if (bundle->is_named)
        return "";
    return pool_printf(pool, "%zu %s", bundle->argument, path_folder(pool, bundle->path));
}

static const char *stem_of(Pool *pool, const Bundle *bundle)
{
    return pool_printf(pool, "%s/%.*s", place_of(pool, bundle), (int)strcspn(bundle->label, "."),
                       bundle->label);
}

static bool yields(const Bundle *bundle, const Group *namesakes)
{
    if (bundle->reader->yields_to)
        EACH (other, *namesakes)
            if (matches_any((*other)->reader->name, bundle->reader->yields_to))
                return true;
    return false;
}

static bool kinds_differ(const Group *group)
{
    bool seen[KIND_GPU + 1] = {0};
    EACH (bundle, *group) {
        SourceKind kind = (*bundle)->reader->kind;
        kind = kind == KIND_SAMPLES ? KIND_CODE : kind;
        if (seen[kind] || (*bundle)->reader->holds_runs)
            return false;
        seen[kind] = true;
    }
    return true;
}

static Group without_needless(Pool *pool, const Found *found)
{
    Partition stems = {{pool}};
    EACH (bundle, found->bundles)
        partition_add(&stems, stem_of(pool, *bundle), *bundle);
    Group kept = {0};
    EACH (bundle, found->bundles)
        if (!yields(*bundle, partition_find(&stems, stem_of(pool, *bundle))))
            PUSH(pool, kept, *bundle);
    return kept;
}

static Groups group_by_rules(Pool *pool, Group bundles)
{
    Partition places = {{pool}}, stems = {{pool}}, runs = {{pool}};
    EACH (bundle, bundles) {
        partition_add(&places, place_of(pool, *bundle), *bundle);
        partition_add(&stems, stem_of(pool, *bundle), *bundle);
    }
    EACH (bundle, bundles) {
        const char *place = place_of(pool, *bundle), *stem = stem_of(pool, *bundle);
        const char *run = pool_printf(pool, "alone %td", bundle - bundles.items);
        if (kinds_differ(partition_find(&places, place)))
            run = pool_printf(pool, "place %s", place);
        else if (kinds_differ(partition_find(&stems, stem)))
            run = pool_printf(pool, "stem %s", stem);
        partition_add(&runs, run, *bundle);
    }
    return runs.groups;
}

Groups group_bundles(Pool *pool, const Found *found, Grouping grouping)
{
    if (grouping == GROUP_BY_RULES)
        return group_by_rules(pool, without_needless(pool, found));
    Groups groups = {0};
    EACH (bundle, found->bundles) {
        if (grouping == GROUP_EACH || !groups.count)
            PUSH(pool, groups, (Group){0});
        PUSH(pool, LAST(groups), *bundle);
    }
    return groups;
}
