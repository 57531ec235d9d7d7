/* Tables and bars of library calls, which the MPI, I/O and Balance tabs share. */
#ifndef RENDER_PANELS_CALLS_H
#define RENDER_PANELS_CALLS_H

#include "analysis/table.h"
#include "render/page.h"

/* At most this many calls get a series of their own in one bar or chart. */
enum { COLOURED_CALLS = 7 };

/*
 * Returns how many of a table's first rows to list, from `fewest` up to `most`. As in IPM's own
 * report, the list ends at the first call that takes a negligible share of the run.
 */
size_t count_notable_calls(const Table *calls, size_t fewest, size_t most);

/*
 * Returns a call's colour throughout the report, which depends on its position in the whole run's
 * table of calls.
 */
const char *call_colour(Page *page, const TableSpec *calls, const char *call);

/*
 * Adds a bar of the calls' shares, and their table. Only the rows of the whole run get URL
 * fragments.
 */
void add_calls(Page *page, Node *parent, const Table *calls);

/* Adds the table of the combinations of call and buffer size that take longest. */
void add_events(Page *page, Node *parent, const Table *events, const TableSpec *calls);

/*
 * Returns the layout of a table of calls. Unless the run has one rank, `spread` is appended to it.
 */
const char *with_spread(Page *page, const char *layout, const char *spread);

#endif
