/* The tables of the Counters tab: figures by place, and the counts themselves. */
#ifndef RENDER_PANELS_COUNTER_TABLES_H
#define RENDER_PANELS_COUNTER_TABLES_H

#include "analysis/counters/counters.h"
#include "render/page.h"

/* As add_panel(), but the panels of a second source get fragments of their own. */
Node *add_set_panel(Page *page, const CounterSet *set, const char *id, const char *title,
                    PanelWidth width);

/* Panels of the derived figures by thread, CPU or socket, and by region, where there are any. */
void add_counter_places(Page *page, const CounterSet *set);

/* The panel of the counts themselves. */
Node *add_counter_statistics(Page *page, const CounterSet *set);

#endif
