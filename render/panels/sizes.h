/* The distributions of calls over their buffer sizes, for the pages about MPI and I/O. */
#ifndef RENDER_PANELS_SIZES_H
#define RENDER_PANELS_SIZES_H

#include "analysis/table.h"
#include "render/page.h"

/*
 * Adds charts of the column `key`, "seconds" or "calls", over the buffer size: plain, cumulative,
 * and cumulative in percent.
 */
void add_size_curves(Page *page, Node *parent, const Table *events, const TableSpec *calls,
                     const char *key);

#endif
