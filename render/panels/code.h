/* The names of functions and loops, and the links to their rows, which several pages share. */
#ifndef RENDER_PANELS_CODE_H
#define RENDER_PANELS_CODE_H

#include "render/blocks/grid.h"

/* The most loops that a curve of speedups has a point for. */
enum { CURVE_POINTS = 40 };

/*
 * These return the URL fragments of their rows. links_repair() later removes a link to a row that
 * was folded away.
 */
const char *function_fragment(Page *page, const Function *function);
const char *loop_fragment(Page *page, const Loop *loop);

/* Returns a copy of a table's columns, which a page may change. */
Column *copy_columns(Page *page, const Column *columns);

/* loop_name() returns "Loop 12". loop_title() adds the loop's source lines and its function. */
const char *loop_name(Page *page, const Loop *loop);
const char *loop_title(Page *page, const Loop *loop);

#endif
