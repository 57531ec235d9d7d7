/* Cuts a timeline where its mix of functions changes by more than chance would explain. */
#ifndef ANALYSIS_TIMELINE_SEGMENTS_H
#define ANALYSIS_TIMELINE_SEGMENTS_H

#include "analysis/timeline/timeline.h"

/*
 * Samples are counted in classes: one for each of the hottest functions, in order, and a last one
 * for all other functions.
 */
enum { MIX_CLASSES = 17 };

#define MIX_DISTINCT 0.25 /* Two mixes count as different from this mix_distance() on. */

/* The samples of each class in the slices from `first` up to, but not including, `end`. */
typedef struct {
    size_t first, end;
    double counts[MIX_CLASSES], samples;
} Mix;

typedef LIST(Mix) Mixes;

/*
 * Returns the segments in order. They cover all slices, and a long gap is a segment without
 * samples. The run owns them.
 */
Mixes segments_of(Run *run, const Timeline *timeline);

void mix_add(Mix *mix, const Mix *next);

/*
 * Returns the share of the samples that would have to change class to turn one mix into the other.
 */
double mix_distance(const Mix *a, const Mix *b);

#endif
