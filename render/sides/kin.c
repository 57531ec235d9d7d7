#include "render/sides/join.h"

#include "base/text.h"

typedef struct {
    Sides kin;
    size_t next; /* the family that follows it; 0 after the last */
} Family;

/* A chain of families. The first is only its head. */
typedef struct {
    Interner keys;
    LIST(Family) families; /* by key */
} Chain;

/* The second of two namesakes is kin to the other runs' second. */
static const char *with_turn(Interner *seen, const char *likeness, size_t *turns)
{
    return pool_printf(seen->pool, "%zu %s", turns[intern(seen, span_of(likeness))]++, likeness);
}

/* Adds a member to its family, and returns that. A new family comes right after `last`. */
static size_t chain_add(Chain *chain, const char *key, Side member, size_t last)
{
    Pool *pool = chain->keys.pool;
    size_t number = intern(&chain->keys, span_of(key));
    if (number == chain->families.count) {
        PUSH(pool, chain->families, (Family){0});
        chain->families.items[number].next = chain->families.items[last].next;
        chain->families.items[last].next = number;
    }
    PUSH(pool, chain->families.items[number].kin, member);
    return number;
}

/* What only later runs have goes behind what only earlier ones have. */
static size_t past_strangers(const Chain *chain, size_t last, const Interner *own_keys)
{
    for (size_t next; (next = chain->families.items[last].next); last = next)
        if (intern_find(own_keys, chain->keys.keys.items[next]) != NOT_FOUND)
            break;
    return last;
}

static void chain_add_side(Chain *chain, const Side *side, Likeness *likeness, const void *context)
{
    Pool *pool = chain->keys.pool;
    Interner seen = {pool}, keys = {pool};
    LIST(Node *) children = {0}; /* by key */
    size_t *turns = NEW_ARRAY(pool, size_t, xmlChildElementCount(side->node) + 1), last = 0;
    EACH_CHILD (child, side->node) {
        const char *like = likeness(pool, child, context);
        if (!like)
            continue;
        intern(&keys, span_of(with_turn(&seen, like, turns)));
        PUSH(pool, children, child);
    }
    for (size_t i = 0; i < children.count; i++) {
        Span key = keys.keys.items[i];
        if (intern_find(&chain->keys, key) == NOT_FOUND)
            last = past_strangers(chain, last, &keys);
        last = chain_add(chain, key.at,
                         (Side){side->label, children.items[i], side->number, side->runs}, last);
    }
}

Families kin_of(Pool *pool, Sides sides, Likeness *likeness, const void *context)
{
    Chain chain = {{pool}};
    intern(&chain.keys, span_of("head"));
    PUSH(pool, chain.families, (Family){0});
    EACH (side, sides)
        chain_add_side(&chain, side, likeness, context);
    Families families = {0};
    for (size_t at = 0; (at = chain.families.items[at].next);)
        PUSH(pool, families, chain.families.items[at].kin);
    return families;
}

Node *kin_member(Sides kin, const Side *side)
{
    EACH (member, kin)
        if (member->number == side->number)
            return member->node;
    return NULL;
}

static bool is_disputed(Sides kin, const char *name, const char *value)
{
    EACH (member, kin)
        if (node_get(member->node, name) && !same(node_get(member->node, name), value))
            return true;
    return false;
}

Node *kin_add_shell(Node *parent, Sides kin)
{
    Node *shell = node_add(parent, (const char *)kin.items[0].node->name, NULL);
    EACH (member, kin)
        for (const xmlAttr *at = member->node->properties; at; at = at->next) {
            const char *name = (const char *)at->name, *value = node_get(member->node, name);
            if (!node_get(shell, name) && !is_disputed(kin, name, value))
                node_set(shell, name, value);
        }
    return shell;
}

Node *copy_node(Node *parent, const Node *node)
{
    return xmlAddChild(parent, allocated(xmlDocCopyNode((Node *)node, parent->doc, 1)));
}

const char *content_of(Pool *pool, const Node *node)
{
    xmlChar *content = allocated(xmlNodeGetContent(node));
    const char *text = pool_copy(pool, (const char *)content);
    xmlFree(content);
    return text;
}

double attribute_number(const Node *node, const char *attribute)
{
    const char *text = node_get(node, attribute);
    return text ? parse_number(span_of(text)) : MISSING;
}

void attribute_remove(Node *node, const char *attribute)
{
    xmlUnsetProp(node, (const xmlChar *)attribute);
}

void shrink_bar(Node *bar, double factor)
{
    EACH_CHILD (part, bar) {
        node_set_number(part, "x", attribute_number(part, "x") * factor);
        node_set_number(part, "width", attribute_number(part, "width") * factor);
    }
}
