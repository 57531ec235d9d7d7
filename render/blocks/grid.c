#include "render/blocks/grid.h"

#include "analysis/findings/findings.h"

Grid grid_new(Page *page, const Column *columns)
{
    return (Grid){.page = page, .columns = columns};
}

Grid grid_of(Page *page, const Table *table, size_t limit)
{
    Grid grid = grid_new(page, table->spec->columns);
    for (size_t i = 0; i < table->rows.count; i++)
        PUSH(page->pool, grid.rows, (Row){.cells = table->rows.items[i], .is_minor = i >= limit});
    return grid;
}

Row *grid_add(Grid *grid, int depth, Values cells)
{
    size_t width = columns_count(grid->columns);
    Value *copy = NEW_ARRAY(grid->page->pool, Value, width);
    for (size_t i = 0; i < width; i++)
        copy[i] = i < cells.count ? cells.items[i] : NUMBER(MISSING);
    grid->is_tree |= depth > 0;
    PUSH(grid->page->pool, grid->rows, (Row){.cells = copy, .depth = depth});
    return &LAST(grid->rows);
}

void grid_link_cell(const Grid *grid, Row *row, const char *key, const char *href)
{
    if (!row->hrefs)
        row->hrefs = NEW_ARRAY(grid->page->pool, const char *, columns_count(grid->columns));
    row->hrefs[column_index(grid->columns, key)] = href;
}

void grid_set_divergence(const Grid *grid, Row *row, Divergence bar)
{
    row->divergence = memcpy(NEW(grid->page->pool, Divergence), &bar, sizeof bar);
}

static bool take_mark(Span *word, const char *mark)
{
    bool has_it = span_ends(*word, mark);
    word->length -= has_it;
    return has_it;
}

static void read_layout(Grid *grid, const char *layout)
{
    Pool *pool = grid->page->pool;
    for (Span rest = span_of(layout), word, key; span_split(&rest, ' ', &word);) {
        LayoutColumn entry = {.is_main = take_mark(&word, "*")};
        entry.is_preferred = take_mark(&word, "+");
        span_split(&word, ':', &key);
        entry.column = column_index(grid->columns, span_copy(pool, key));
        entry.note = word.at ? column_index(grid->columns, span_copy(pool, word)) : NOT_FOUND;
        PUSH(pool, grid->layout, entry);
    }
}

static bool finding_names(const Finding *finding, const Grid *grid, const Row *row)
{
    Blame at = finding->at;
    size_t first = grid->layout.items[0].column;
    Value name = row->cells[first];
    if (row->loop)
        return row->loop == at.loop;
    if (row->function && row->function == at.function)
        return true;
    if (grid->columns[first].unit == UNIT_RANK)
        return at.rank && *at.rank == name.number;
    if (!name.text)
        return false;
    for (size_t i = 0; i < FINDING_ARGUMENTS && finding->evidence[i].name; i++)
        if (finding->evidence[i].unit == UNIT_CODE &&
            same(finding->evidence[i].value.text, name.text))
            return true;
    return same(at.call, name.text) || same(at.host, name.text) || same(at.path, name.text) ||
           (at.region && same(at.region->path, name.text));
}

/*
 * Keeps the rows that findings name from being folded. If several rows have the same name, such as
 * one call at each buffer size, only the first is kept.
 */
static void keep_named_rows(Grid *grid)
{
    bool has_minor_rows = false;
    EACH (row, grid->rows)
        has_minor_rows |= row->is_minor;
    if (!has_minor_rows || !grid->page->run)
        return;
    EACH (finding, diagnosis_of(grid->page->run)->findings)
        EACH (row, grid->rows)
            if (finding_names(*finding, grid, row)) {
                row->is_minor = false;
                row->is_named = true;
                break;
            }
}

void grid_draw(Grid *grid, Node *parent, const char *name, const char *layout)
{
    Pool *pool = grid->page->pool;
    read_layout(grid, layout);
    keep_named_rows(grid);
    grid->node = node_add(parent, "table", NULL);
    node_set(grid->node, "name", name);
    /* The grid and its columns are copied, because the caller's may be local variables. */
    size_t size = (columns_count(grid->columns) + 1) * sizeof(Column);
    Grid *kept = memcpy(NEW(pool, Grid), grid, sizeof *grid);
    kept->columns = memcpy(pool_alloc(pool, 1, size), grid->columns, size);
    grid->node->_private = kept;
}

Node *grid_details(const Grid *grid, size_t row)
{
    Node **details = &grid->rows.items[row].details;
    if (!*details)
        *details = node_add(grid->node, "details", NULL);
    grid_at(grid->node)->is_tree = true;
    return *details;
}

double grid_main_figure(const Grid *grid, const Row *row)
{
    EACH (entry, grid->layout)
        if (entry->is_main)
            return row->cells[entry->column].number;
    return MISSING;
}

void add_table(Page *page, Node *parent, const Table *table, size_t limit, const char *layout)
{
    Grid grid = grid_of(page, table, limit);
    grid_draw(&grid, parent, table->spec->name, layout);
}

Grid *grid_at(const Node *node)
{
    return node_is(node, "table") ? node->_private : NULL;
}
