#include "render/blocks/lay_out.h"

#include "render/blocks/joined_draw.h"
#include "render/blocks/plot.h"

static void move_details(const JoinedRow *row)
{
    if (row->of_run[0]->details)
        EACH_CHILD (block, row->of_run[0]->details)
            node_move(row->node, block);
}

/*
 * Lays out one run's table as a join of a single grid. Returns the element that replaces the
 * grid's.
 */
static Node *lay_out_grid(Page *page, Grid *grid)
{
    RunGrid run = {.grid = grid};
    Joined *table = joined_of(page, (RunGrids){&run, 1, 1}, NULL);
    joined_pick(table);
    Node *node = joined_draw(table, grid->node->parent);
    JoinedRows rows = joined_shown(table);
    EACH (row, rows)
        move_details(*row);
    xmlAddPrevSibling(grid->node, node);
    node_remove(grid->node);
    return node;
}

void blocks_lay_out(Page *page, Node *node)
{
    if (chart_of(node))
        plot_chart(node, chart_of(node));
    else if (shares_at(node))
        shares_lay_out(page->pool, node, shares_at(node));
    else if (grid_at(node))
        node = lay_out_grid(page, grid_at(node));
    node->_private = NULL;
    EACH_CHILD (child, node)
        blocks_lay_out(page, child);
}
