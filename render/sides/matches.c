#include "render/sides/matches.h"

#include "base/align.h"

MatchGroups match_children(Pool *pool, RunNodes parents, MatchKey *key_of)
{
    Alignment alignment = {.pool = pool};
    MatchGroups groups = {0}, ordered = {0};
    EACH (parent, parents) {
        EACH_CHILD (child, parent->node) {
            size_t group = alignment_add(&alignment, key_of(pool, child));
            if (group == groups.count)
                PUSH(pool, groups, (RunNodes){0});
            PUSH(pool, groups.items[group],
                 (RunNode){.label = parent->label, .node = child, .number = parent->number});
        }
        alignment_end_list(&alignment);
    }
    for (size_t i = 0; i < groups.count; i++)
        PUSH(pool, ordered, groups.items[alignment.order.items[i]]);
    return ordered;
}

static bool is_disputed(RunNodes matches, const char *name, const char *value)
{
    EACH (match, matches)
        if (node_get(match->node, name) && !same(node_get(match->node, name), value))
            return true;
    return false;
}

Node *add_common_element(Node *parent, RunNodes matches)
{
    Node *common = node_add(parent, (const char *)matches.items[0].node->name, NULL);
    EACH (match, matches)
        for (const xmlAttr *at = match->node->properties; at; at = at->next) {
            const char *name = (const char *)at->name, *value = node_get(match->node, name);
            if (!node_get(common, name) && !is_disputed(matches, name, value))
                node_set(common, name, value);
        }
    return common;
}
