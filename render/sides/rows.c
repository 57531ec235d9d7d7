#include "render/sides/rows.h"

#include "base/text.h"

Node *cell_of(Node *row, const char *key)
{
    Node *table = row;
    while (table && node_is(table, "row"))
        table = table->parent;
    Node *cell = table ? xmlFirstElementChild(row) : NULL;
    for (Node *column = xmlFirstElementChild(table); cell && column && node_is(column, "column");
         column = xmlNextElementSibling(column), cell = xmlNextElementSibling(cell))
        if (same(node_get(column, "key"), key))
            return cell;
    return NULL;
}

const char *cell_substance(const Node *cell)
{
    const char *exact = node_get(cell, "exact"), *full = node_get(cell, "full");
    return exact ? exact : full ? full : node_text(cell);
}

/* `context` is the number of cells to go by. The main one never counts. */
static const char *row_likeness(Pool *pool, const Node *row, const void *context)
{
    if (!node_is(row, "row"))
        return NULL;
    if (node_get(row, "rest"))
        return "";
    if (node_get(row, "key"))
        return node_get(row, "key");
    Text likeness = text_new(pool);
    const Node *cell = row->children;
    for (size_t left = *(const size_t *)context; left && cell && node_is(cell, "cell"); left--) {
        if (cell != row->children && (node_get(cell, "main") || !cell->next))
            break;
        text_printf(&likeness, "%s\t", cell_substance(cell));
        cell = cell->next;
    }
    return likeness.data;
}

static size_t count_namesakes(Pool *pool, Sides parents, size_t width)
{
    size_t namesakes = 0;
    EACH (parent, parents) {
        Interner seen = {pool};
        EACH_CHILD (row, parent->node)
            if (node_is(row, "row"))
                namesakes += !intern_is_new(&seen, span_of(row_likeness(pool, row, &width)));
    }
    return namesakes;
}

static size_t telling_width(Pool *pool, Sides parents)
{
    enum { WIDTH_LIMIT = 4 };
    size_t width = 1, fewest = count_namesakes(pool, parents, width);
    for (size_t wider = 2; fewest && wider <= WIDTH_LIMIT; wider++) {
        size_t namesakes = count_namesakes(pool, parents, wider);
        width = namesakes < fewest ? wider : width;
        fewest = namesakes < fewest ? namesakes : fewest;
    }
    return width;
}

static double main_figure(Node *row)
{
    const Node *cell = node_find(row, "cell", "main", "yes");
    return cell ? parse_number(span_of(cell_substance(cell))) : MISSING;
}

/* Whether the runs' rows are in the order of their main column, rather than one of their own. */
static bool are_ranked(Sides parents)
{
    bool falls = false;
    EACH (parent, parents) {
        double last = MISSING;
        EACH_CHILD (row, parent->node) {
            if (!node_is(row, "row") || node_get(row, "rest"))
                continue;
            double figure = main_figure(row);
            if (figure > last)
                return false;
            falls |= figure < last;
            last = figure;
        }
    }
    return falls;
}

static int by_place(const void *left, const void *right)
{
    const Pairing *a = *(Pairing *const *)left, *b = *(Pairing *const *)right;
    return a->is_rest != b->is_rest ? a->is_rest - b->is_rest : COMPARE(a->order, b->order);
}

static int by_falling_size(const void *left, const void *right)
{
    const Pairing *a = *(Pairing *const *)left, *b = *(Pairing *const *)right;
    int order = a->is_rest || b->is_rest ? 0 : COMPARE(known_or(b->size, 0), known_or(a->size, 0));
    return order ? order : by_place(left, right);
}

Pairing *pair_rows(Pool *pool, Sides tables)
{
    Pairing *pairing = NEW(pool, Pairing);
    *pairing = (Pairing){tables, .size = MISSING};
    size_t width = telling_width(pool, tables);
    Families families = kin_of(pool, tables, row_likeness, &width);
    EACH (kin, families) {
        Pairing *row = pair_rows(pool, *kin);
        row->order = pairing->inner.count;
        row->is_rest = node_get(kin->items[0].node, "rest") != NULL;
        EACH (member, *kin)
            row->size = fmax(row->size, main_figure(member->node));
        PUSH(pool, pairing->inner, row);
    }
    SORT(pairing->inner, are_ranked(tables) ? by_falling_size : by_place);
    return pairing;
}

size_t pairing_count(const Pairing *pairing, size_t least_kin)
{
    size_t count = 0;
    EACH (row, pairing->inner)
        count += ((*row)->kin.count >= least_kin) + pairing_count(*row, least_kin);
    return count;
}

/* Numbers the rows as they are read, and holds each to the size of the one that it is in. */
static void list_rows(Pool *pool, Pairing *pairing, Pairings *all)
{
    EACH (item, pairing->inner) {
        Pairing *row = *item;
        row->size = fmin(known_or(row->size, 0), pairing->size);
        row->order = all->count;
        PUSH(pool, *all, row);
        list_rows(pool, row, all);
    }
}

static int by_claim(const void *left, const void *right)
{
    const Pairing *a = *(Pairing *const *)left, *b = *(Pairing *const *)right;
    return a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(a->order, b->order);
}

static void keep_up_to(Pairing *pairing, Pairing *last)
{
    size_t kept = 0;
    EACH (row, pairing->inner)
        if (by_claim(row, &last) <= 0) {
            keep_up_to(*row, last);
            pairing->inner.items[kept++] = *row;
        }
    pairing->inner.count = kept;
}

size_t pairing_cut(Pool *pool, Pairing *root, size_t limit)
{
    Pairings all = {0};
    list_rows(pool, root, &all);
    if (all.count <= limit)
        return 0;
    SORT(all, by_claim);
    keep_up_to(root, all.items[limit - 1]);
    return all.count - limit;
}

Node *first_cell(const Pairing *row, const char *key, bool *differs)
{
    Node *first = NULL;
    EACH (member, row->kin) {
        Node *cell = cell_of(member->node, key);
        if (cell && first)
            *differs |= !same(cell_substance(cell), cell_substance(first)) ||
                        !same(node_get(cell, "note"), node_get(first, "note"));
        first = first ? first : cell;
    }
    return first;
}
