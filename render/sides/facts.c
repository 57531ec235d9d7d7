/*
 * Joins lists of facts, with a column for each run. A value that an earlier run has too is drawn
 * faint.
 */
#include "render/sides/merge.h"

#include "base/text.h"

/* A value up to this length is quicker to read than "same as ...". */
enum { SHORT_VALUE = 8 };

/*
 * A figure is matched by the key of its metric. Any other fact, such as a library, is matched by
 * its label.
 */
static const char *fact_key(Pool *pool, const Node *fact)
{
    (void)pool;
    return node_get(fact, node_get(fact, "key") ? "key" : "label");
}

static Node *value_of(const RunNode *fact)
{
    return node_find(fact->node, "value", NULL, NULL);
}

static const char *unrounded(const Node *value)
{
    return node_get(value, "exact") ? node_get(value, "exact") : node_text(value);
}

/*
 * Returns the first of the facts that has the same value as `fact`, which may be that fact itself.
 */
static const RunNode *first_equal(RunNodes facts, const RunNode *fact)
{
    const RunNode *first = facts.items;
    while (!same(unrounded(value_of(first)), unrounded(value_of(fact))))
        first++;
    return first;
}

static void add_value(Page *page, Node *joined, RunNodes facts, const RunNode *fact)
{
    Node *value = value_of(fact);
    const RunNode *first = first_equal(facts, fact);
    bool is_text = !node_get(value, "exact"), is_repeated = first != fact;
    if (is_repeated && is_text && utf8_length(node_text(value)) > SHORT_VALUE) {
        value = node_add(joined, "value", NULL);
        words_write(page->words, value,
                    &(Message){"sides.same", {{"run", UNIT_TEXT, TEXT(first->label)}}});
    } else {
        value = xmlAddChild(joined, allocated(xmlDocCopyNode(value, joined->doc, 1)));
    }
    node_set_flag(value, "same", is_repeated);
    node_set_flag(value, "differs", !is_repeated && is_text && fact != facts.items);
}

void join_facts(const Merge *merge, Node *parent, RunNodes matches)
{
    MatchGroups groups = match_children(merge->page->pool, matches, fact_key);
    Node *list = add_common_element(parent, matches);
    EACH (run, matches)
        node_add(list, "side", run->label);
    EACH (facts, groups) {
        Node *joined = add_common_element(list, *facts);
        node_set(joined, "label", node_get(facts->items[0].node, "label"));
        EACH (fact, *facts)
            inherit_fragment(merge->page->pool, joined, node_get(fact->node, "id"));
        size_t next = 0;
        EACH (run, matches) {
            if (next < facts->count && facts->items[next].number == run->number)
                add_value(merge->page, joined, *facts, &facts->items[next++]);
            else
                node_add(joined, "value", NULL);
        }
    }
}

bool facts_are_equal(const Merge *merge, RunNodes matches)
{
    MatchGroups groups = match_children(merge->page->pool, matches, fact_key);
    EACH (facts, groups)
        EACH (fact, *facts)
            if (facts->count < matches.count || first_equal(*facts, fact) != facts->items)
                return false;
    return true;
}
