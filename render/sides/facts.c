/*
 * Facts get a column for each run. What repeats an earlier run recedes, so differences stand out.
 */
#include "render/sides/join.h"

#include "base/text.h"

/* A value up to this long is quicker read than "same as ...". */
enum { SHORT_VALUE = 8 };

static const char *fact_likeness(Pool *pool, const Node *fact, const void *context)
{
    (void)pool, (void)context;
    return node_get(fact, "label");
}

static Node *value_of(Node *fact)
{
    return fact ? node_find(fact, "value", NULL, NULL) : NULL;
}

static const char *substance_of(Pool *pool, const Node *value)
{
    const char *exact = node_get(value, "exact"), *full = node_get(value, "full");
    return exact ? exact : full ? full : content_of(pool, value);
}

/* The first run before `side` that has the same value, or NULL. */
static const Side *first_alike(Pool *pool, Sides kin, const Side *side, const Node *value)
{
    const char *substance = substance_of(pool, value);
    EACH (member, kin) {
        const Node *other = value_of(member->node);
        if (member->number < side->number && other && same(substance_of(pool, other), substance))
            return member;
    }
    return NULL;
}

static void add_value(Page *page, Node *fact, Sides kin, const Side *side)
{
    const Node *value = value_of(kin_member(kin, side));
    if (!value) {
        node_add(fact, "value", NULL);
        return;
    }
    const Side *alike = first_alike(page->pool, kin, side, value);
    bool is_long =
        !node_get(value, "exact") && utf8_length(content_of(page->pool, value)) > SHORT_VALUE;
    Node *shown = alike && is_long ? node_add(fact, "value", NULL) : copy_node(fact, value);
    if (alike && is_long)
        words_write(page->words, shown,
                    &(Phrase){"sides.same", {{"run", UNIT_TEXT, TEXT(alike->label)}}});
    node_set_flag(shown, "same", alike != NULL);
    node_set_flag(shown, "differs",
                  !alike && !node_get(value, "exact") && side->number != kin.items[0].number);
}

void join_facts(Page *page, Node *parent, Sides kin)
{
    Families families = kin_of(page->pool, kin, fact_likeness, NULL);
    Node *facts = kin_add_shell(parent, kin);
    EACH (side, kin)
        node_add(facts, "side", side->label);
    EACH (family, families) {
        Node *fact = kin_add_shell(facts, *family);
        inherit_fragments(page->pool, fact, *family);
        EACH (side, kin)
            add_value(page, fact, *family, side);
    }
}
