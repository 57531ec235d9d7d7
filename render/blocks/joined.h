/*
 * Joins the grids of one or more runs into one table, whose values are not formatted yet. The steps
 * are:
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
    Row **of_run; /* each run's row; NULL where a run has no such row */
    JoinedRow *parent;
    JoinedRows inner; /* in the order in which they are shown */
    double size;      /* the greatest of the runs' main figures, or 0 */
    size_t order;     /* breaks ties in size */
    size_t folded;    /* the number of rows that it stands for, if that is known */
    bool is_rest, is_shown;
    bool is_named;    /* A finding names this row, or a row inside it. */
    bool is_unranked; /* Its inner rows are not ordered by their main figure. */
    Node *node;       /* its element, once it has been drawn */
};

typedef enum { SHOW_NOT, SHOW_ONCE, SHOW_BY_RUN } Showing;

/* The indexes of a column and of its small print in one run's grid. Either may be NOT_FOUND. */
typedef struct {
    size_t value, note;
} ColumnIndex;

typedef struct {
    const Column *column, *note;

    /* One for each run. `value` is NOT_FOUND if the run has no value in any shown row. */
    ColumnIndex *of_run;

    size_t run_count; /* the number of runs that have the column */
    bool is_main, is_preferred;
    Showing showing; /* SHOW_ONCE, unless the caller changes it */
} JoinedColumn;

typedef struct {
    Page *page;
    RunGrids runs;
    JoinedRow root;
    LIST(JoinedColumn) columns;
    bool has_slim_bars; /* There is no room for bars beside the figures. */
} Joined;

/* Joins the grids. `match` may be NULL if there is only one. */
Joined *joined_of(Page *page, RunGrids runs, const CodeMatch *match);

/* Returns the shown rows at every depth, in reading order. */
JoinedRows joined_shown(const Joined *table);

/* These return a run's value in a row, and its small print. Each is missing if the run has none. */
Value joined_value(const JoinedRow *row, const JoinedColumn *column, size_t run);
Value joined_note(const JoinedRow *row, const JoinedColumn *column, size_t run);

/* Tells whether all the runs that have the row agree in that column, including its small print. */
bool joined_agree(const Joined *table, const JoinedRow *row, const JoinedColumn *column);

/* Returns the index of the first run that has the row. */
size_t joined_first_run(const JoinedRow *row);

/* Tells whether two values have the same text and, apart from rounding errors, the same number. */
bool values_are_equal(Value a, Value b);

#endif
