/* Cuts a timeline where its mix of functions changes by more than chance would explain. */
#ifndef ANALYSIS_TIMELINE_SEGMENTS_H
#define ANALYSIS_TIMELINE_SEGMENTS_H

#include "analysis/timeline/timeline.h"

enum { MIX_CLASSES = 17 }; /* the hottest functions in their order, and last all others */

#define MIX_DISTINCT 0.25 /* the distance from which two mixes are different things */

/* The samples by class between two slices. */
typedef struct {
    size_t first, end;
    double counts[MIX_CLASSES], samples;
} Mix;

typedef LIST(Mix) Mixes;

/* In order, and covering all slices. A long gap is one without samples. The run owns them. */
Mixes segments_of(Run *run, const Timeline *timeline);

void mix_add(Mix *mix, const Mix *next);

/* The share of the samples that would have to change class to turn one into the other. */
double mix_distance(const Mix *a, const Mix *b);

#endif
