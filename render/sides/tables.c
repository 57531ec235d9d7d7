/*
 * Tables and trees become one, in which a column stands once if the runs agree on it and else once
 * for each run. What does not fit is in the runs' own tables, which wait in a fold below.
 */
#include "render/sides/rows.h"

#include "base/text.h"

enum {
    BAR_ROOM = 3,  /* the runs whose bars fit beside their figures; more get slim ones */
    FEW_ROWS = 16, /* can all be shown at once */
    CELL_LIMIT = 4000,
};

/* About what assets/10-tables.css gives to a line and to each kind of column, in pixels. */
enum { LINE = 1190, FIRST = 220, WITH_BAR = 176, WORDY = 130, FIGURE = 76, LETTER = 7 };

typedef enum { LEFT_OUT, ONCE, BY_RUN } Showing;

typedef struct {
    Sides kin; /* the headings */
    const char *key;
    Showing showing;
    bool is_main;
    double full_bar;
} Heading;

typedef struct {
    Page *page;
    Sides tables;
    LIST(Heading) headings;
    size_t width; /* in cells */
    bool is_whole;
} Joint;

static const char *column_likeness(Pool *pool, const Node *column, const void *context)
{
    (void)pool, (void)context;
    return node_is(column, "column") ? node_get(column, "key") : NULL;
}

/* The first cell that the rows have in a column, and whether another says something else. */
static Node *first_cell(const Pairing *row, const char *key, bool *differs)
{
    Node *first = NULL;
    EACH (member, row->kin) {
        Node *cell = cell_of(member->node, key);
        if (cell && first)
            *differs |= !same(cell_substance(cell), cell_substance(first));
        first = first ? first : cell;
    }
    return first;
}

static bool runs_differ(const Pairing *pairing, const char *key)
{
    bool differs = false;
    EACH (row, pairing->inner) {
        if (!(*row)->is_rest)
            first_cell(*row, key, &differs);
        if (differs || runs_differ(*row, key))
            return true;
    }
    return false;
}

static Heading heading_of(const Joint *joint, const Pairing *root, Sides kin)
{
    const Node *column = kin.items[0].node;
    Heading heading = {kin, node_get(column, "key"), .is_main = node_get(column, "main") != NULL};
    EACH (member, kin)
        heading.full_bar = fmax(heading.full_bar, number_of(member->node, "full-bar"));
    /* Where only some runs have a column, one cell for all would speak for the others too. */
    bool is_common = kin.count == joint->tables.count && !runs_differ(root, heading.key);
    bool is_text = same(node_get(column, "kind"), "text");
    bool is_first = !joint->headings.count;
    bool is_name = is_text || is_first || LAST(joint->headings).showing == ONCE;
    if (is_first || (is_common && is_name && !heading.is_main && column->next &&
                     node_is(column->next, "column")))
        heading.showing = ONCE;
    else if (heading.is_main)
        heading.showing = BY_RUN;
    return heading;
}

static size_t width_of(const Heading *heading)
{
    return heading->showing == BY_RUN ? heading->kin.count : heading->showing == ONCE;
}

static bool has_bars(const Joint *joint, const Heading *heading)
{
    return heading->is_main && joint->tables.count <= BAR_ROOM;
}

static bool has_notes(const Pairing *root, const char *key)
{
    bool differs = false;
    EACH (row, root->inner) {
        const Node *cell = first_cell(*row, key, &differs);
        if (cell && node_get(cell, "note"))
            return true;
    }
    return false;
}

static double pixels_of(const Joint *joint, const Pairing *root, const Heading *heading)
{
    bool is_text = same(node_get(heading->kin.items[0].node, "kind"), "text");
    double least = has_bars(joint, heading)                   ? WITH_BAR
                   : is_text || has_notes(root, heading->key) ? WORDY
                                                              : FIGURE;
    double pixels = 0;
    if (heading->showing == ONCE)
        return heading == joint->headings.items ? FIRST : least;
    EACH (column, heading->kin)
        pixels += fmax(least, fmin(LETTER * (double)utf8_length(column->label), WORDY));
    return pixels;
}

/* Besides those that must be there, the leftmost columns that fit on a line. */
static void choose_columns(Joint *joint, const Pairing *root)
{
    Families columns = kin_of(joint->page->pool, joint->tables, column_likeness, NULL);
    bool has_runs = false;
    double pixels = 0;
    EACH (kin, columns) {
        Heading heading = heading_of(joint, root, *kin);
        PUSH(joint->page->pool, joint->headings, heading);
        pixels += heading.showing == LEFT_OUT ? 0 : pixels_of(joint, root, &LAST(joint->headings));
        has_runs |= heading.showing == BY_RUN;
    }
    EACH (heading, joint->headings) {
        if (heading->showing == LEFT_OUT) {
            pixels += pixels_of(joint, root, heading);
            heading->showing = pixels <= LINE || !has_runs ? BY_RUN : LEFT_OUT;
            joint->is_whole &= heading->showing == BY_RUN;
            has_runs = true;
        }
        joint->width += width_of(heading);
    }
}

static void draw_headings(const Joint *joint, Node *table)
{
    EACH (heading, joint->headings)
        for (size_t i = 0; i < width_of(heading); i++) {
            Node *column = copy_node(table, heading->kin.items[i].node);
            if (heading->showing == BY_RUN)
                node_set(column, "side", heading->kin.items[i].label);
            node_set_flag(column, "opens", heading->showing == BY_RUN && !i);
            if (!has_bars(joint, heading))
                unset(column, "main");
            unset(column, "full-bar");
        }
}

static Node *add_blank(Node *row, const Node *column)
{
    Node *cell = node_add(row, "cell", NULL);
    node_set(cell, "kind", same(node_get(column, "kind"), "text") ? "text" : NULL);
    return cell;
}

static void draw_common_cell(const Joint *joint, Node *row, const Pairing *pairing,
                             const Heading *heading)
{
    bool differs = false;
    const Node *first = first_cell(pairing, heading->key, &differs);
    if (first && !(differs && pairing->is_rest)) {
        copy_node(row, first);
        return;
    }
    Node *cell = add_blank(row, heading->kin.items[0].node);
    if (heading == joint->headings.items)
        words_write(joint->page->words, cell, &(Phrase){"sides.rest"});
}

/* A page numbers its colours by size, so another run may have another for the same row. */
static void match_colour(Node *cell, const Node *first)
{
    Node *bar = xmlFirstElementChild(cell), *model = xmlFirstElementChild((Node *)first);
    if (bar && model && !bar->next && !model->next && is_series_colour(node_get(bar, "colour")))
        node_set(bar, "colour", node_get(model, "colour"));
}

static void draw_run_cells(const Joint *joint, Node *row, const Pairing *pairing,
                           const Heading *heading)
{
    const Node *first = NULL;
    EACH (column, heading->kin) {
        const Node *own = cell_of(kin_member(pairing->kin, column), heading->key);
        Node *cell = own ? copy_node(row, own) : add_blank(row, column->node);
        node_set_flag(cell, "same",
                      own && first && same(cell_substance(own), cell_substance(first)));
        node_set_flag(cell, "absent", !own);
        node_set_flag(cell, "opens", column == heading->kin.items);
        first = first ? first : own;
        match_colour(cell, first);
        unset(cell, "main");
        node_set_flag(cell, "main", has_bars(joint, heading));
        node_set_flag(cell, "slim", heading->is_main && !has_bars(joint, heading));
        shrink_bar(cell, ratio(number_of(column->node, "full-bar"), heading->full_bar));
    }
}

static void draw_rows(const Joint *joint, Node *parent, const Pairing *outer)
{
    EACH (item, outer->inner) {
        const Pairing *pairing = *item;
        Node *row = kin_add_shell(parent, pairing->kin);
        inherit_fragments(joint->page->pool, row, pairing->kin);
        EACH (heading, joint->headings) {
            if (heading->showing == ONCE)
                draw_common_cell(joint, row, pairing, heading);
            else if (heading->showing == BY_RUN)
                draw_run_cells(joint, row, pairing, heading);
        }
        join_blocks(joint->page, row, pairing->kin);
        draw_rows(joint, row, pairing);
    }
}

/* Tables with next to nothing in common would make one that is mostly blank. */
static bool are_strangers(const Pairing *root)
{
    return root->kin.count == 1 || pairing_count(root, 2) * 5 < pairing_count(root, 1);
}

static const char *element_of(Sides tables)
{
    EACH (table, tables)
        if (node_is(table->node, "tree"))
            return "tree";
    return "table";
}

void join_tables(Page *page, Node *parent, Sides kin)
{
    Pairing *root = pair_rows(page->pool, kin);
    if (are_strangers(root)) {
        if (pairing_count(root, 1) <= FEW_ROWS)
            set_apart(parent, kin, IN_ROWS);
        else
            set_in_views(parent, kin);
        return;
    }
    Joint joint = {page, kin, .is_whole = true};
    choose_columns(&joint, root);
    size_t dropped = pairing_cut(page->pool, root, CELL_LIMIT / (joint.width + 1));
    Node *table = kin_add_shell(parent, kin);
    xmlNodeSetName(table, (const xmlChar *)element_of(kin));
    draw_headings(&joint, table);
    draw_rows(&joint, table, root);
    if (dropped)
        add_note(page, parent, (Phrase){"sides.dropped", {{"rows", UNIT_COUNT, NUMBER(dropped)}}});
    if (dropped || !joint.is_whole)
        set_in_views(add_fold(parent, words_text(page->words, &(Phrase){"sides.own"})), kin);
}
