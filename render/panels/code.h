/* What the pages share in naming functions and loops, and in leading to their rows. */
#ifndef RENDER_PANELS_CODE_H
#define RENDER_PANELS_CODE_H

#include "render/blocks/grid.h"

/* The most loops that a curve of speedups has a point for. */
enum { CURVE_POINTS = 40 };

/* The fragments of their rows. A link to a row that was folded away is removed in the end. */
const char *function_fragment(Page *page, const Function *function);
const char *loop_fragment(Page *page, const Loop *loop);

/* A copy of a table's columns, for a page to change. */
Column *copy_columns(Page *page, const Column *columns);

/* "Loop 12"; and that with its source and function. */
const char *loop_name(Page *page, const Loop *loop);
const char *loop_title(Page *page, const Loop *loop);

#endif
