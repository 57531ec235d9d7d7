/* The panels that only a tool which instruments functions can fill. */
#ifndef RENDER_PANELS_INSTRUMENTED_H
#define RENDER_PANELS_INSTRUMENTED_H

#include "analysis/counters/set.h"
#include "render/page.h"

/* Each draws nothing if it has no rows. */
void add_tiny_functions(Page *page);
void add_counters_by_function(Page *page, const CounterSet *set);

#endif
