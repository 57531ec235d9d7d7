/*
 * Tables and trees. A grid holds one run's rows of typed values under declared columns. A panel
 * gives it every row, and marks the less important rows as minor. Nothing is cut or formatted until
 * the report is laid out, after the grids of several runs have been joined. A grid lives in its
 * page's pool.
 */
#ifndef RENDER_BLOCKS_GRID_H
#define RENDER_BLOCKS_GRID_H

#include "analysis/code/loops.h"
#include "analysis/table.h"
#include "render/blocks/divergence.h"
#include "render/blocks/shares.h"

typedef struct {
    const Value *cells;
    int depth; /* A row is a child of the last row above it that is less deep. */

    /*
     * Minor rows are folded into one row for the rest, unless a finding or another run needs them.
     */
    bool is_minor;
    bool is_named; /* A finding names this row. grid_draw() sets this. */
    bool is_rest;  /* The row already stands for several rows, and stays last. */
    bool is_open;  /* Its inner rows and details are shown from the start. */
    bool is_faint; /* Its figures may be noise. */

    /*
     * One of these may identify the row, to match it with the rows of other runs. If none is set,
     * the row is matched by its first cells.
     */
    const Function *function;
    const Loop *loop;
    const char *kernel; /* the name of a GPU kernel */
    const char *key;

    const char *id;     /* its URL fragment */
    const char *link;   /* the fragment that its first cell leads to */
    const char **hrefs; /* a link for each cell; see grid_link_cell() */

    /* Patterns for the keys of the columns whose figures read "at least". */
    const char *lower_bounds;

    const char *colour; /* the colour of its bar */
    const Part *parts;  /* If set, these divide its bar in proportion to their values. */
    size_t part_count;
    const Divergence *divergence; /* see grid_set_divergence() */
    Node *details;                /* see grid_details() */
} Row;

/* A column that the layout names. */
typedef struct {
    /* Both are indexes into the grid's columns. `note` is NOT_FOUND if there is no small print. */
    size_t column, note;

    bool is_main, is_preferred;
} LayoutColumn;

typedef struct {
    Page *page;
    const Column *columns;
    LIST(Row) rows;
    size_t key_columns;      /* how many of the first shown columns identify a row; 0 means 1 */
    double full_bar;         /* the value that fills a bar; 0 means the largest value */
    const char *colour;      /* the colour of the bars of rows that have none of their own */
    const char *rest_colour; /* the colour of the bar for the folded rows, if it differs */
    DivergenceScale scale;   /* the scale of the rows' divergences */

    /* The key of the sentence for folded inner rows; NULL means "rows.rest" */
    const char *inner_rest;

    size_t clip_length; /* Unless this is 0, longer text is clipped in all columns but the last. */
    bool is_tree;       /* It is drawn as a tree even if no row opens. */
    bool is_cut;        /* The panel has left some rows out itself. */
    bool hides_rest;    /* Folded rows get no row to stand for them. */
    bool hides_zeros;   /* a row is left out if its main figure is 0 in every run */
    bool disambiguates; /* Names that look alike when shortened get a word that tells them apart. */

    /* grid_draw() sets these. */
    Node *node;
    LIST(LayoutColumn) layout;

    /* This is added to ids and links, to keep those of several runs apart. */
    const char *fragment_suffix;
} Grid;

Grid grid_new(Page *page, const Column *columns);

/* Makes a grid of all the rows of a table. The rows after the first `limit` are minor. */
Grid grid_of(Page *page, const Table *table, size_t limit);

/*
 * Adds a row. It copies the values but not their text. The result is valid until the next row is
 * added.
 */
Row *grid_add(Grid *grid, int depth, Values cells);

/* Makes the row's cell in that column a link to another file. */
void grid_link_cell(const Grid *grid, Row *row, const char *key, const char *href);

/* Draws a bar that runs left or right from zero in the row's cell of the column "bar". */
void grid_set_divergence(const Grid *grid, Row *row, Divergence bar);

/*
 * Puts the grid on the page, after which no row may be added. `name` is what a download of it is
 * called. `layout` gives the keys of the columns to show, with blanks between them:
 *
 *     key*        the main column, which has the bars
 *     key:other   with another column's value in small print
 *     key+        among the first to get room beside other runs
 *
 * A column without any value is left out.
 */
void grid_draw(Grid *grid, Node *parent, const char *name, const char *layout);

/* Returns the element for blocks that are shown when the row is opened. Call grid_draw() first. */
Node *grid_details(const Grid *grid, size_t row);

/* Returns the row's number in the main column, or MISSING. Call grid_draw() first. */
double grid_main_figure(const Grid *grid, const Row *row);

/* Draws a whole table, by calling grid_of() and grid_draw(). */
void add_table(Page *page, Node *parent, const Table *table, size_t limit, const char *layout);

/* Returns the grid of a node that grid_draw() made, or NULL for any other node. */
Grid *grid_at(const Node *node);

#endif
