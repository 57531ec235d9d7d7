/* The tables of the Counters tab: figures by place, and the counts themselves. */
#ifndef RENDER_PANELS_COUNTER_TABLES_H
#define RENDER_PANELS_COUNTER_TABLES_H

#include "analysis/counters/counters.h"
#include "render/page.h"

/* Works like add_panel(), but gives the panels of a second source URL fragments of their own. */
Node *add_set_panel(Page *page, const CounterSet *set, const char *id, const char *title,
                    PanelWidth width);

/*
 * Adds the panels of the derived figures by thread, CPU or socket, and by region, if there are any.
 */
void add_counter_places(Page *page, const CounterSet *set);

/* Adds the panel of the counts themselves, and returns it. */
Node *add_counter_statistics(Page *page, const CounterSet *set);

#endif
