/* Chooses the ranks or threads of a sampled run that deserve a closer look. */
#ifndef ANALYSIS_TIME_NOTABLE_H
#define ANALYSIS_TIME_NOTABLE_H

#include "analysis/time/places.h"

enum { NOTABLE_LIMIT = 8 };

/*
 * Returns a measure of work, by which to order the places of one source. For a thread it is
 * proportional to the time outside the parallel runtimes. A rank or a node has the figure of its
 * busiest thread.
 */
double place_work(const Places *places, const Place *place);

typedef struct {
    const Place *place;

    /* "most", "least", "typical", "unusual" or "first"; NULL if all places are listed. */
    const char *reason;
} Notable;

typedef LIST(Notable) Notables;

/*
 * Returns ranks if there are several, and otherwise threads, in their own order. Those that hardly
 * ran are left out. If at most NOTABLE_LIMIT remain, all are listed, and otherwise only those that
 * stand out. The list is empty if there is only one.
 */
Notables notable_places(Pool *pool, const Places *places);

#endif
