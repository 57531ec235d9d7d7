/*
 * Keeps ids unique and links correct when pages are joined. The fragment "loop-7" of the second run
 * becomes "loop-7.2", and so do the links to it. Links are resolved at the end, when it is known
 * where each target went. A target may have become a joined row, may have been dropped, or may be a
 * page or panel that all runs share.
 */
#include "render/sides/merge.h"

#include "render/blocks/chart.h"

static const char *const link_attributes[] = {"link", "to"};

static void add_suffix(Pool *pool, Node *node, const char *suffix)
{
    Chart *chart = chart_of(node);
    for (size_t slot = 0; chart && slot < chart->slot_count; slot++)
        chart->slots[slot].link = fragment_with(pool, chart->slots[slot].link, suffix);
    if (grid_at(node))
        grid_at(node)->fragment_suffix = suffix;
    if (!node_is(node, "page") && !node_is(node, "panel"))
        node_set(node, "id", fragment_with(pool, node_get(node, "id"), suffix));
    for (size_t i = 0; i < COUNT_OF(link_attributes); i++)
        node_set(node, link_attributes[i],
                 fragment_with(pool, node_get(node, link_attributes[i]), suffix));
    EACH_CHILD (child, node)
        add_suffix(pool, child, suffix);
}

void number_fragments(Pool *pool, Node *node, size_t number)
{
    add_suffix(pool, node, pool_printf(pool, ".%zu", number + 1));
}

/*
 * An element can have only one id. The attribute `aliases` lists its others until
 * resolve_fragments().
 */
void inherit_fragment(Pool *pool, Node *joined, const char *fragment)
{
    const char *aliases = node_get(joined, "aliases");
    if (!node_get(joined, "id"))
        node_set(joined, "id", fragment);
    else if (fragment)
        node_set(joined, "aliases", pool_printf(pool, "%s %s", fragment, aliases ? aliases : ""));
}

typedef struct {
    Interner fragments;
    Strings ids; /* the id that each fragment now leads to */
} Targets;

static void add_target(Targets *targets, Span fragment, const char *id)
{
    if (intern_is_new(&targets->fragments, fragment))
        PUSH(targets->fragments.pool, targets->ids, id);
}

static void find_targets(Targets *targets, Node *node)
{
    const char *id = node_get(node, "id"), *others = node_get(node, "aliases");
    if (id)
        add_target(targets, span_of(id), id);
    if (others)
        for (Span rest = span_of(others), other; span_split(&rest, ' ', &other);)
            add_target(targets, other, id);
    node_unset(node, "aliases");
    EACH_CHILD (child, node)
        find_targets(targets, child);
}

static const char *target_of(const Targets *targets, const char *link)
{
    const char *dot = strrchr(link, '.');
    size_t number = intern_find(&targets->fragments, span_of(link));
    if (number == NOT_FOUND && dot)
        number = intern_find(&targets->fragments, span_between(link, dot));
    return number < targets->ids.count ? targets->ids.items[number] : NULL;
}

static void redirect(const Targets *targets, Node *node)
{
    for (size_t i = 0; i < COUNT_OF(link_attributes); i++) {
        const char *link = node_get(node, link_attributes[i]);
        const char *target = link ? target_of(targets, link) : NULL;
        if (target)
            node_set(node, link_attributes[i], target);
        else if (link)
            node_unset(node, link_attributes[i]);
    }
    EACH_CHILD (child, node)
        redirect(targets, child);
}

void resolve_fragments(Pool *pool, Node *report)
{
    Targets targets = {{pool}};
    find_targets(&targets, report);
    redirect(&targets, report);
}
