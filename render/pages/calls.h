/* What the pages about MPI, I/O and balance share in showing calls. */
#ifndef RENDER_PAGES_CALLS_H
#define RENDER_PAGES_CALLS_H

#include "analysis/table.h"
#include "render/page.h"

/* So many calls get a colour and a series of their own. */
enum { COLOURED_CALLS = 7 };

/* A call's colour throughout the report, by its place in the whole run's table of calls. */
const char *call_colour(Page *page, const TableSpec *calls, const char *call);

/* A bar of the calls' shares, and their table. The whole run's rows have fragments. */
void add_calls(Page *page, Node *parent, const Table *calls);

/* The longest combinations of call and size. */
void add_events(Page *page, Node *parent, const Table *events, const TableSpec *calls);

/* Curves of "seconds" or "calls" over size: cumulative in percent and absolute, and plain. */
void add_size_curves(Page *page, Node *parent, const Table *events, const TableSpec *calls,
                     const char *key);

#endif
