/* The ranks or threads of a sampled run that deserve a closer look of their own. */
#ifndef ANALYSIS_TIME_NOTABLE_H
#define ANALYSIS_TIME_NOTABLE_H

#include "analysis/time/places.h"

enum { NOTABLE_LIMIT = 8 };

/*
 * A figure by which to order the places of one source. For a thread it is in proportion to the time
 * outside the parallel runtimes. A rank or a node has the figure of its busiest thread.
 */
double place_work(const Places *places, const Place *place);

typedef struct {
    const Place *place;
    const char *reason; /* most, least, typical, unusual or first; NULL where all are listed */
} Notable;

typedef LIST(Notable) Notables;

/*
 * Ranks if there are several, else threads, in their order; none if there is only one. Those that
 * hardly ran are left out. Up to NOTABLE_LIMIT are all listed, and of more, those that stand out.
 */
Notables notable_places(Pool *pool, const Places *places);

#endif
