/*
 * Tables and trees become one, in which a column stands once if the runs agree on it and else once
 * for each run. What does not fit is in the runs' own tables, which wait in a fold below.
 */
#include "render/sides/columns.h"

enum {
    STACK_ROOM = 100, /* rows times runs, for tables that are all shown at once */
    CELL_LIMIT = 4000,
};

static void draw_headings(const Joint *joint, Node *table)
{
    EACH (heading, joint->headings)
        for (size_t i = 0; i < width_of(heading); i++) {
            Node *column = copy_node(table, heading->kin.items[i].node);
            if (heading->showing == BY_RUN)
                node_set(column, "side", heading->kin.items[i].label);
            node_set_flag(column, "opens", heading->showing == BY_RUN && !i);
            if (!has_bars(joint, heading))
                attribute_remove(column, "main");
            attribute_remove(column, "full-bar");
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
        Node *cell = copy_node(row, first);
        EACH (member, pairing->kin) { /* small print that is true of one run only */
            const Node *own = cell_of(member->node, heading->key);
            if (own && node_get(own, "note") &&
                !same(node_get(own, "note"), node_get(first, "note")))
                attribute_remove(cell, "note");
        }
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
        attribute_remove(cell, "main");
        node_set_flag(cell, "main", has_bars(joint, heading));
        node_set_flag(cell, "slim", heading->is_main && !has_bars(joint, heading));
        shrink_bar(cell, ratio(attribute_number(column->node, "full-bar"), heading->full_bar));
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
        EACH (member, pairing->kin) /* the runs' own tables need not repeat them */
            EACH_CHILD (block, member->node)
                if (!node_is(block, "cell") && !node_is(block, "row"))
                    node_remove(block);
        draw_rows(joint, row, pairing);
    }
}

/* Joined, they would be mostly blank: no row is shared, or little but the one root of a tree. */
static bool are_strangers(const Pairing *root)
{
    size_t shared = 0;
    EACH (row, root->inner)
        shared += (*row)->kin.count > 1 && !(*row)->is_rest;
    return !shared ||
           (root->inner.count == 1 && pairing_count(root, 2) * 5 < pairing_count(root, 1) * 3);
}

static void shrink_bars(Node *parent, double factor)
{
    EACH_CHILD (child, parent) {
        if (node_is(child, "cell"))
            shrink_bar(child, factor);
        else if (node_is(child, "row"))
            shrink_bars(child, factor);
    }
}

static double full_bar_of(Node *table)
{
    const Node *column = node_find(table, "column", "main", "yes");
    return column ? attribute_number(column, "full-bar") : MISSING;
}

static void stack_tables(Node *parent, Sides kin)
{
    double full_bar = 0;
    EACH (table, kin)
        full_bar = fmax(full_bar, full_bar_of(table->node));
    EACH (table, kin)
        shrink_bars(table->node, ratio(full_bar_of(table->node), full_bar));
    set_apart(parent, kin, IN_ROWS);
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
        if (pairing_count(root, 1) * kin.count <= STACK_ROOM)
            stack_tables(parent, kin);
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
