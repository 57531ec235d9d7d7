/*
 * Tables and trees. A grid is one run's rows of typed values under declared columns. A panel gives
 * it every row, and marks those that are minor. Nothing is cut or formatted until the report is
 * laid out, when the grids of several runs have been joined. A grid lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_GRID_H
#define RENDER_BLOCKS_GRID_H

#include "analysis/code/loops.h"
#include "analysis/table.h"
#include "render/blocks/divergence.h"
#include "render/blocks/shares.h"

typedef struct {
    const Value *cells;
    int depth; /* a row belongs to the last one above it that is less deep */

    /* A minor row is folded into one row for the rest, unless a finding or another run needs it. */
    bool is_minor;
    bool is_named; /* a finding names it; grid_draw() sets this */
    bool is_rest;  /* it already stands for several rows, and stays last */
    bool is_open;  /* its inner rows and details show from the start */
    bool is_faint; /* its figures may be noise */

    /* What the row is about, to join it with other runs' rows. With none, its first cells tell. */
    const Function *function;
    const Loop *loop;
    const char *kernel; /* the name of a GPU kernel */
    const char *key;

    const char *id;           /* its URL fragment */
    const char *link;         /* the fragment that its first cell leads to */
    const char **hrefs;       /* see grid_link_cell() */
    const char *lower_bounds; /* the keys of figures that read "at least", as for matches_any() */
    const char *colour;       /* of its bar */
    const Part *parts;        /* these divide its bar by their values */
    size_t part_count;
    const Divergence *divergence; /* see grid_set_divergence() */
    Node *details;                /* see grid_details() */
} Row;

/* A column that the layout names. */
typedef struct {
    size_t column, note; /* indexes; `note` is NOT_FOUND without small print */
    bool is_main, is_preferred;
} LayoutColumn;

typedef struct {
    Page *page;
    const Column *columns;
    LIST(Row) rows;
    size_t key_columns;      /* how many of the first shown columns identify a row; 0 is 1 */
    double full_bar;         /* the value that fills a bar; the largest, if 0 */
    const char *colour;      /* of the bars of rows that have none */
    const char *rest_colour; /* of the bar for the folded rows, if it is another */
    DivergenceScale scale;   /* the scale of the rows' divergences */
    const char *inner_rest;  /* the sentence for folded inner rows, if not "rows.rest" */
    size_t clip_length;      /* unless 0, CSS clips longer text in all columns but the last */
    bool is_tree;            /* it is drawn as a tree even if no row opens */
    bool is_cut;             /* the panel has left rows out by itself */
    bool hides_rest;         /* folded rows get no row to stand for them */
    bool hides_zeros;        /* a row is left out if its main figure is 0 in every run */
    bool disambiguates;      /* names that look alike when shortened get a word that tells which */

    /* grid_draw() sets these. */
    Node *node;
    LIST(LayoutColumn) layout;

    const char *fragment_suffix; /* added to ids and links, to keep several runs' apart */
} Grid;

Grid grid_new(Page *page, const Column *columns);

/* All rows of a table, of which those after the first `limit` are minor. */
Grid grid_of(Page *page, const Table *table, size_t limit);

/* Copies the values but not their text. The result is valid until the next row is added. */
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

/* After grid_draw(): the place for blocks that show when a row is opened. */
Node *grid_details(const Grid *grid, size_t row);

/* After grid_draw(): the row's number in the main column, or MISSING. */
double grid_main_figure(const Grid *grid, const Row *row);

/* grid_of() and grid_draw() in one. */
void add_table(Page *page, Node *parent, const Table *table, size_t limit, const char *layout);

/* The grid of a node that grid_draw() made; NULL for any other node. */
Grid *grid_at(const Node *node);

#endif
