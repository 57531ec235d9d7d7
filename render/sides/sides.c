#include "render/sides/sides.h"

#include "base/text.h"
#include "render/sides/merge.h"

/*
 * With up to this many runs, a panel that holds only facts and charts can share its line with
 * another.
 */
enum { NARROW_LIMIT = 2 };

/* With more runs than this, large drawings are shown one at a time, with a button for each run. */
enum { LARGE_LIMIT = 3 };

enum { SHORT_LABEL = 12 };

static void join_in_rows(const Merge *merge, Node *parent, RunNodes matches)
{
    (void)merge;
    set_apart(parent, matches, IN_ROWS);
}

static void join_in_columns(const Merge *merge, Node *parent, RunNodes matches)
{
    (void)merge;
    set_apart(parent, matches, IN_COLUMNS);
}

/* Joins drawings that need the whole width, and much height. */
static void join_large(const Merge *merge, Node *parent, RunNodes matches)
{
    if (matches.count > LARGE_LIMIT)
        set_in_views(parent, matches);
    else
        join_in_rows(merge, parent, matches);
}

/*
 * Returns a prefix such as "a, b: " for something that only those runs have, or "" if all runs have
 * it.
 */
static const char *owners_of(const Merge *merge, RunNodes matches)
{
    Text labels = text_new(merge->page->pool);
    if (matches.count == merge->run_count)
        return "";
    EACH (match, matches)
        text_join(&labels, ", ", match->label);
    text_add(&labels, ": ");
    return labels.data;
}

static void join_contents(const Merge *merge, Node *parent, RunNodes matches)
{
    Node *common = add_common_element(parent, matches);
    if (!node_get(common, "title"))
        node_set(common, "title", node_get(matches.items[0].node, "title"));
    EACH (match, matches)
        if (!node_is(common, "panel"))
            inherit_fragment(merge->page->pool, common, node_get(match->node, "id"));
    if (!keep_together(common, matches))
        merge->join_blocks(merge, common, matches);
}

static bool holds(Node *node, const char *names)
{
    EACH_CHILD (child, node)
        if (matches_any((const char *)child->name, names) || holds(child, names))
            return true;
    return false;
}

static void join_panels(const Merge *merge, Node *parent, RunNodes matches)
{
    join_contents(merge, parent, matches);
    Node *panel = xmlLastElementChild(parent);
    if (matches.count == 1 && node_get(panel, "width"))
        return;
    if (holds(panel, matches.count > NARROW_LIMIT ? "sides|table|tree|facts" : "sides|table|tree"))
        node_set(panel, "width", "wide");
    else if (!same(node_get(panel, "width"), "wide"))
        node_set(panel, "width", "half");
}

static void join_as_one(const Merge *merge, Node *parent, RunNodes matches)
{
    (void)merge;
    node_move(parent, matches.items[0].node);
}

static void join_notes(const Merge *merge, Node *parent, RunNodes matches)
{
    Node *note = matches.items[0].node;
    node_move(parent, note);
    const char *owners = owners_of(merge, matches);
    /* A reader's warning begins with its file's name, which is often the run's label too. */
    bool names_owners = span_starts(span_of(node_content(merge->page->pool, note)), owners);
    Node *opening = owners[0] && !names_owners ? node_add(note, "b", owners) : NULL;
    if (opening && note->children != opening)
        xmlAddPrevSibling(note->children, opening);
}

/*
 * A title such as "Checks that passed: I/O" is a statement about one run, so folds with different
 * titles stay apart.
 */
static void join_folds(const Merge *merge, Node *parent, RunNodes matches)
{
    EACH (match, matches)
        if (!same(node_get(match->node, "title"), node_get(matches.items[0].node, "title"))) {
            set_apart(parent, matches, IN_COLUMNS);
            return;
        }
    join_contents(merge, parent, matches);
    Node *fold = xmlLastElementChild(parent);
    /* Plain text has no boxes, so an unnamed list would seem to belong to the run above it. */
    const char *owners = owners_of(merge, matches);
    if (!owners[0] && same(node_get(fold, "role"), "passed"))
        owners = "All runs: ";
    node_set(fold, "title",
             pool_printf(merge->page->pool, "%s%s", owners, node_get(fold, "title")));
}

/*
 * How each kind of block is joined. Blocks of one kind match if they agree in the attribute `key`.
 * Without a key, they are matched in their order.
 */
static const struct {
    const char *block;
    const char *key;
    void (*join)(const Merge *merge, Node *parent, RunNodes matches);
} joiners[] = {
    {"panel", "id", join_panels},    {"help", NULL, join_as_one},
    {"glossary", NULL, join_as_one}, {"note", NULL, join_notes},
    {"fold", "role", join_folds},    {"views", "group", join_contents},
    {"view", "key", join_contents},  {"facts", "kind", join_facts},
    {"table", "name", join_tables},  {"chart", NULL, join_charts},
    {"shares", NULL, join_shares},   {"verdict", NULL, join_in_rows},
    {"flame", NULL, join_large},     {"lanes", NULL, join_large},
    {NULL, NULL, join_in_columns},
};

static size_t joiner_of(const Node *block)
{
    size_t i = 0;
    while (joiners[i].block && !node_is(block, joiners[i].block))
        i++;
    return i;
}

/* Notes are matched by their whole text, so a note appears once for all the runs that have it. */
static const char *block_key(Pool *pool, const Node *block)
{
    const char *attribute = joiners[joiner_of(block)].key;
    const char *key = node_is(block, "note") ? node_content(pool, block)
                      : attribute            ? node_get(block, attribute)
                                             : NULL;
    return pool_printf(pool, "%s %s", (const char *)block->name, key ? key : "");
}

/* A row's details, such as the model of a loop, are shown once if they are equal in every run. */
static bool are_equal_details(const Merge *merge, RunNodes matches)
{
    const Node *first = matches.items[0].node;
    if (!node_is(first->parent, "details"))
        return false;
    return node_is(first, "facts") ? facts_are_equal(merge, matches)
                                   : node_is(first, "table") && tables_are_equal(merge, matches);
}

static void join_blocks(const Merge *outer, Node *parent, RunNodes parents)
{
    Colours colours = {.names = {outer->page->pool}};
    Merge own = *outer, *merge = &own;
    own.colours = &colours;
    MatchGroups groups = match_children(merge->page->pool, parents, block_key);
    EACH (matches, groups) {
        if (matches->count > 1 && matches->count == parents.count &&
            are_equal_details(merge, *matches))
            join_as_one(merge, parent, *matches);
        else
            joiners[joiner_of(matches->items[0].node)].join(merge, parent, *matches);
    }
}

static size_t start_of_word(const char *label, size_t at)
{
    while (at && !strchr(" /_-", label[at - 1]))
        at--;
    return at;
}

/*
 * Returns the length of the words that all labels start with, or 0 if the labels are short anyway.
 */
static size_t common_prefix_length(RunNodes sides)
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
        length = start_of_word(first, length - 1); /* The label "run_0" says more than "0". */
    return longest > SHORT_LABEL ? length : 0;
}

void sides_merge(Page *page, Node *merged, RunNodes run_pages, const CodeMatch *code)
{
    size_t prefix = common_prefix_length(run_pages);
    for (size_t i = 0; i < run_pages.count; i++) {
        run_pages.items[i].number = i;
        run_pages.items[i].label += prefix;
        number_fragments(page->pool, run_pages.items[i].node, i);
    }
    join_blocks(
        &(Merge){
            .page = page, .run_count = run_pages.count, .code = code, .join_blocks = join_blocks},
        merged, run_pages);
    EACH (own, run_pages)
        node_remove(own->node);
}

void sides_finish(Page *page, Node *report)
{
    keep_in_bounds(page, report);
    resolve_fragments(page->pool, report);
}
