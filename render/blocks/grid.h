/*
 * Tables and trees. A grid is rows of values under declared columns: take them from an analysis
 * table or add them one by one, and then draw them. It lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_GRID_H
#define RENDER_BLOCKS_GRID_H

#include "analysis/table.h"
#include "render/page.h"

typedef struct {
    const Value *cells;
    int depth;          /* a row belongs to the last one above it that is less deep */
    const char *id;     /* its URL fragment */
    const char *key;    /* pairs it with the rows of other runs; if NULL, its first cells do */
    const char *link;   /* the fragment that its first cell leads to */
    const char *colour; /* of its bar */
    const Part *parts;  /* these, by their values, divide its bar */
    size_t part_count;
    bool is_open;
    bool is_rest; /* it stands for rows that were folded, and stays last */
    Node *node;   /* once drawn. In a tree, blocks added here show when the row is opened */
} Row;

typedef struct {
    Page *page;
    const Column *columns;
    LIST(Row) rows;
    bool is_tree;       /* any row may open; set it if rows are to hold blocks */
    double full_bar;    /* the value that fills a bar; the largest, if 0 */
    const char *colour; /* of the bars of rows that have none */
} Grid;

Grid grid_new(Page *page, const Column *columns);

/* Copies the values but not their text. The result is valid until the next row is added. */
Row *grid_add(Grid *grid, int depth, Values cells);

/* The first rows of a table, and one for all the rest that keeps the totals true. */
Grid grid_of(Page *page, const Table *table, size_t limit);

/*
 * `layout` gives the keys of the columns to show, with blanks between them. The main one, marked
 * "key*", has the bars; "key:other" shows another column's value in small print beside it. A column
 * without any value is left out. `name` is what a download of the table is called.
 */
Node *grid_draw(Grid *grid, Node *parent, const char *name, const char *layout);

/* Once drawn, where the first column names every row: marks names that were shortened alike. */
void grid_tell_apart(const Grid *grid);

/* grid_of() and grid_draw() in one. */
Node *add_table(Page *page, Node *parent, const Table *table, size_t limit, const char *layout);

#endif
