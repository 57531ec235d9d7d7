/* What the pages share in naming functions and loops, and in leading to their rows. */
#ifndef RENDER_PANELS_CODE_H
#define RENDER_PANELS_CODE_H

#include "analysis/code/loops.h"
#include "render/page.h"

/* So many of the hottest have rows; and so many points has a curve of speedups. */
enum { FUNCTION_ROWS = 100, LOOP_ROWS = 100, CURVE_POINTS = 40 };

const char *function_fragment(Page *page, const Function *function);
const char *loop_fragment(Page *page, const Loop *loop);

/* The same, but NULL for one that has no row. */
const char *function_link(Page *page, const Function *function);
const char *loop_link(Page *page, const Loop *loop);

/* Whether each of loops_of() has a row: the hottest, and those on a curve. The run owns them. */
const bool *loops_shown(Run *run);

/* "Loop 12"; and that with its source and function. */
const char *loop_name(Page *page, const Loop *loop);
const char *loop_title(Page *page, const Loop *loop);

/* What pairs each with itself in another run, whose ids may differ. */
const char *function_key(Page *page, const Function *function);
const char *loop_key(Page *page, const Loop *loop);

#endif
