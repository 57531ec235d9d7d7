/* Panels with a bar for each thread. A run of one thread gets none. */
#ifndef RENDER_PANELS_BY_THREAD_H
#define RENDER_PANELS_BY_THREAD_H

#include "analysis/time/hotspots.h"
#include "analysis/time/places.h"
#include "render/blocks/chart.h"

/* If there are many threads, neighbours share a slot, which shows their mean and their range. */
typedef struct {
    Page *page;
    const Place *const *threads;
    size_t count, each;
    Chart *chart;
} ThreadChart;

/* `axis` is the key of the sentence under the chart. The chart keeps the pointer `threads`. */
ThreadChart add_thread_chart(Page *page, Node *parent, const Place *const *threads, size_t count,
                             const char *title, const char *axis);

/* Stacks a value for each thread. Only the lowest series shows its range and names its peak. */
void thread_chart_series(ThreadChart *threads, const char *name, const char *colour,
                         const double *seconds);

/* Adds the panel of each thread's sampled time by category. */
void add_time_by_thread(Page *page, const Places *places);

/* Adds the panel of each thread's time in each of the longest functions. */
void add_function_spread(Page *page, const Hotspots *hotspots);

#endif
