/*
 * The grids of one or more runs as one table, still typed. It is made in steps:
 *
 *     joined_of()     matches the runs' rows and columns
 *     joined_pick()   picks those that are worth showing (joined_cut.h)
 *     joined_draw()   folds the other rows into one for the rest, and formats (joined_draw.h)
 *
 * Rows are picked after the join, so a row that one run shows has the figures of every run.
 * Everything lives in the page's pool.
 */
#ifndef RENDER_BLOCKS_JOINED_H
#define RENDER_BLOCKS_JOINED_H

#include "analysis/compare/code_match.h"
#include "render/blocks/grid.h"

typedef struct {
    const char *label;
    Grid *grid;
} RunGrid;

typedef LIST(RunGrid) RunGrids;

typedef struct JoinedRow JoinedRow;
typedef LIST(JoinedRow *) JoinedRows;

struct JoinedRow {
    Row **of_run; /* NULL where a run has no such row */
    JoinedRow *parent;
    JoinedRows inner; /* in the order to show */
    double size;      /* the greatest of the runs' main figures, or 0 */
    size_t order;     /* breaks ties in size */
    size_t folded;    /* the rows that it stands for, if that is known */
    bool is_rest, is_shown;
    bool is_named;    /* a finding names it, or a row inside it */
    bool is_unranked; /* its inner rows have an order other than that of their main figure */
    Node *node;       /* once it is drawn */
};

typedef enum { SHOW_NOT, SHOW_ONCE, SHOW_BY_RUN } Showing;

/* Where one run's grid has a column. Either index may be NOT_FOUND. */
typedef struct {
    size_t value, note;
} ColumnIndex;

typedef struct {
    const Column *column, *note;
    ColumnIndex *of_run; /* `value` is NOT_FOUND where the run has no value in a shown row */
    size_t run_count;    /* the runs that have it */
    bool is_main, is_preferred;
    Showing showing; /* once, until the caller chooses otherwise */
} JoinedColumn;

typedef struct {
    Page *page;
    RunGrids runs;
    JoinedRow root;
    LIST(JoinedColumn) columns;
    bool has_slim_bars; /* there is no room for bars beside the figures */
} Joined;

/* `match` may be NULL for a single grid. */
Joined *joined_of(Page *page, RunGrids runs, const CodeMatch *match);

/* The shown rows at every depth, in reading order. */
JoinedRows joined_shown(const Joined *table);

/* A run's value in a row, and its small print; missing where the run has none. */
Value joined_value(const JoinedRow *row, const JoinedColumn *column, size_t run);
Value joined_note(const JoinedRow *row, const JoinedColumn *column, size_t run);

/* Whether no two runs that have the row differ in that column, small print included. */
bool joined_agree(const Joined *table, const JoinedRow *row, const JoinedColumn *column);

/* The first run that has the row. */
size_t joined_first_run(const JoinedRow *row);

/* Whether they have the same text, and the same number but for the noise of summing. */
bool values_are_equal(Value a, Value b);

#endif
