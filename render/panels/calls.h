/* What the pages about MPI, I/O and balance share in showing calls. */
#ifndef RENDER_PANELS_CALLS_H
#define RENDER_PANELS_CALLS_H

#include "analysis/table.h"
#include "render/page.h"

/* So many calls get a series of their own in one bar or chart. */
enum { COLOURED_CALLS = 7 };

/* A call's colour throughout the report, by its place in the whole run's table of calls. */
const char *call_colour(Page *page, const TableSpec *calls, const char *call);

/* A bar of the calls' shares, and their table. The whole run's rows have fragments. */
void add_calls(Page *page, Node *parent, const Table *calls);

/* The longest combinations of call and size. */
void add_events(Page *page, Node *parent, const Table *events, const TableSpec *calls);

/* The layout of a table of calls, and with several ranks also their spread over those. */
const char *with_spread(Page *page, const char *layout, const char *spread);

#endif
