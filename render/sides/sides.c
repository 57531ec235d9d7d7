#include "render/sides/join.h"

#include "base/text.h"
#include "render/blocks/chart.h"

/* Up to this many runs, a panel that holds only facts and charts can share its line. */
enum { NARROW_LIMIT = 2 };

/* Past this many runs, large drawings get a button each. */
enum { LARGE_LIMIT = 3 };

enum { SHORT_LABEL = 12 };

static void join_in_rows(Page *page, Node *parent, Sides kin)
{
    (void)page;
    set_apart(parent, kin, IN_ROWS);
}

static void join_in_columns(Page *page, Node *parent, Sides kin)
{
    (void)page;
    set_apart(parent, kin, IN_COLUMNS);
}

/* For drawings that need the whole width, and much height. */
static void join_large(Page *page, Node *parent, Sides kin)
{
    if (kin.count > LARGE_LIMIT)
        set_in_views(parent, kin);
    else
        join_in_rows(page, parent, kin);
}

/* "a, b: " for what is true of those runs only; "" for what is true of all. */
static const char *owners_of(Pool *pool, Sides kin)
{
    Text labels = text_new(pool);
    if (kin.count == kin.items[0].runs)
        return "";
    EACH (member, kin)
        text_join(&labels, ", ", member->label);
    text_add(&labels, ": ");
    return labels.data;
}

static void join_contents(Page *page, Node *parent, Sides kin)
{
    Node *shell = kin_add_shell(parent, kin);
    if (!node_get(shell, "title"))
        node_set(shell, "title", node_get(kin.items[0].node, "title"));
    if (!node_is(shell, "panel"))
        inherit_fragments(page->pool, shell, kin);
    if (!keep_together(shell, kin))
        join_blocks(page, shell, kin);
}

static bool holds(Node *node, const char *names)
{
    EACH_CHILD (child, node)
        if (matches_any((const char *)child->name, names) || holds(child, names))
            return true;
    return false;
}

static void join_panels(Page *page, Node *parent, Sides kin)
{
    join_contents(page, parent, kin);
    Node *panel = xmlLastElementChild(parent);
    if (kin.count == 1 && node_get(panel, "width"))
        return;
    if (holds(panel, kin.count > NARROW_LIMIT ? "sides|table|tree|facts" : "sides|table|tree"))
        node_set(panel, "width", "wide");
    else if (!same(node_get(panel, "width"), "wide"))
        node_set(panel, "width", "half");
}

static void join_as_one(Page *page, Node *parent, Sides kin)
{
    (void)page;
    node_move(parent, kin.items[0].node);
}

/* The longest run fills the line, so that the bars can be compared. */
static void join_shares(Page *page, Node *parent, Sides kin)
{
    double longest = 0;
    EACH (member, kin)
        longest = fmax(longest, attribute_number(member->node, "whole"));
    Colours colours = {{page->pool}};
    EACH (member, kin)
        EACH_CHILD (part, member->node)
            colours_note(&colours, node_text(part), node_get(part, "colour"));
    EACH (member, kin) {
        shrink_bar(member->node, ratio(attribute_number(member->node, "whole"), longest));
        EACH_CHILD (part, member->node) {
            const char *own = pool_copy(page->pool, node_get(part, "colour"));
            node_set(part, "colour", common_colour(&colours, node_text(part), own));
        }
    }
    join_in_rows(page, parent, kin);
}

static void join_notes(Page *page, Node *parent, Sides kin)
{
    Node *note = kin.items[0].node;
    node_move(parent, note);
    const char *owners = owners_of(page->pool, kin);
    Node *opening = owners[0] ? node_add(note, "b", owners) : NULL;
    if (opening && note->children != opening)
        xmlAddPrevSibling(note->children, opening);
}

static void join_folds(Page *page, Node *parent, Sides kin)
{
    join_contents(page, parent, kin);
    Node *fold = xmlLastElementChild(parent);
    node_set(fold, "title",
             pool_printf(page->pool, "%s%s", owners_of(page->pool, kin), node_get(fold, "title")));
}

static const struct {
    const char *block;
    const char *identity; /* the attribute that kin have in common, if any */
    void (*join)(Page *page, Node *parent, Sides kin);
} joiners[] = {
    {"panel", "id", join_panels},     {"help", NULL, join_as_one},
    {"glossary", NULL, join_as_one},  {"note", NULL, join_notes},
    {"fold", "title", join_folds},    {"views", "group", join_contents},
    {"view", "title", join_contents}, {"facts", "kind", join_facts},
    {"table", "name", join_tables},   {"tree", "name", join_tables},
    {"chart", "title", join_charts},  {"shares", NULL, join_shares},
    {"verdict", NULL, join_in_rows},  {"flame", NULL, join_large},
    {"lanes", "title", join_large},   {NULL, "title", join_in_columns},
};

static size_t joiner_of(const Node *block)
{
    size_t i = 0;
    while (joiners[i].block && !node_is(block, joiners[i].block))
        i++;
    return i;
}

static const char *block_likeness(Pool *pool, const Node *block, const void *context)
{
    (void)context;
    if (node_is(block, "cell") || node_is(block, "row"))
        return NULL; /* a tree's row has these beside its blocks */
    const char *attribute = joiners[joiner_of(block)].identity;
    const char *identity = node_is(block, "note") ? content_of(pool, block)
                           : chart_of(block)      ? chart_of(block)->title
                           : attribute            ? node_get(block, attribute)
                                                  : NULL;
    const char *name = node_is(block, "tree") ? "table" : (const char *)block->name;
    return pool_printf(pool, "%s %s", name, identity ? identity : "");
}

static const char *markup_of(Pool *pool, Node *node)
{
    xmlBuffer *buffer = allocated(xmlBufferCreate());
    xmlNodeDump(buffer, node->doc, node, 0, 0);
    const char *markup = pool_copy(pool, (const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return markup;
}

/* Whether these are a row's details, and the same in every run that has the row. */
static bool are_common_details(Pool *pool, Sides kin, size_t side_count)
{
    Node *first = kin.items[0].node;
    if (kin.count < side_count || !node_is(first->parent, "row") ||
        !(node_is(first, "facts") || node_is(first, "table")))
        return false;
    const char *markup = markup_of(pool, first);
    EACH (member, kin)
        if (member->node != first && !same(markup_of(pool, member->node), markup))
            return false;
    return true;
}

void join_blocks(Page *page, Node *parent, Sides sides)
{
    Families families = kin_of(page->pool, sides, block_likeness, NULL);
    EACH (kin, families) {
        const Node *first = kin->items[0].node;
        if (are_common_details(page->pool, *kin, sides.count))
            join_as_one(page, parent, *kin);
        else
            joiners[joiner_of(first)].join(page, parent, *kin);
    }
}

static size_t start_of_word(const char *label, size_t at)
{
    while (at && !strchr(" /_-", label[at - 1]))
        at--;
    return at;
}

/* The words that all labels open with, if that leaves something of each and one is long. */
static size_t needless_length(Sides sides)
{
    const char *first = sides.items[0].label;
    size_t length = strlen(first), longest = 0;
    EACH (side, sides) {
        size_t common = 0;
        while (common < length && side->label[common] == first[common] && side->label[common + 1])
            common++;
        length = common;
        longest = strlen(side->label) > longest ? strlen(side->label) : longest;
    }
    length = start_of_word(first, length);
    if (length && !first[length + strspn(first + length, "0123456789")])
        length = start_of_word(first, length - 1); /* "run_0" says more than "0" */
    return longest > SHORT_LABEL ? length : 0;
}

void sides_merge(Page *page, Node *merged, Sides sides)
{
    size_t needless = needless_length(sides);
    Sides present = {0};
    EACH (side, sides) {
        side->number = (size_t)(side - sides.items);
        side->runs = sides.count;
        side->label += needless;
        if (!side->node)
            continue;
        number_fragments(page->pool, side->node, side->number);
        PUSH(page->pool, present, *side);
    }
    join_blocks(page, merged, present);
    EACH (side, present)
        node_remove(side->node);
}

void sides_finish(Page *page, Node *report)
{
    keep_in_bounds(page, report);
    resolve_fragments(page->pool, report);
}
