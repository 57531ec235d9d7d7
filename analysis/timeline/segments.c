#include "analysis/timeline/segments.h"

enum { WINDOW_LIMIT = 200, WINDOW_SAMPLES = 20, SIDE_WINDOWS = 2 };

#define LONG_GAP 0.02 /* A gap must last this share of the run to become a segment. */

void mix_add(Mix *mix, const Mix *next)
{
    for (size_t i = 0; i < MIX_CLASSES; i++)
        mix->counts[i] += next->counts[i];
    mix->samples += next->samples;
    mix->end = next->end;
}

static Mix mix_of(const Mix *mixes, size_t count)
{
    Mix sum = {mixes->first};
    for (size_t i = 0; i < count; i++)
        mix_add(&sum, &mixes[i]);
    return sum;
}

static double likelihood(const Mix *mix)
{
    double sum = 0;
    for (size_t i = 0; i < MIX_CLASSES; i++)
        sum += mix->counts[i] > 0 ? mix->counts[i] * log(mix->counts[i] / mix->samples) : 0;
    return sum;
}

double mix_distance(const Mix *a, const Mix *b)
{
    double sum = 0;
    for (size_t i = 0; i < MIX_CLASSES; i++)
        sum += fabs(a->counts[i] / a->samples - b->counts[i] / b->samples);
    return sum / 2;
}

/*
 * Finds the cut that most improves the likelihood, and returns the number of windows before it.
 * Returns 0 if no cut is worth making.
 */
static size_t find_cut(const Mix *windows, size_t count)
{
    Mix all = mix_of(windows, count);
    double classes = 0, difference = 0;
    for (size_t i = 0; i < MIX_CLASSES; i++)
        classes += all.counts[i] > 0;
    double best = classes * log(all.samples);
    size_t found = 0;
    for (size_t cut = SIDE_WINDOWS; cut + SIDE_WINDOWS <= count; cut++) {
        Mix left = mix_of(windows, cut), right = mix_of(windows + cut, count - cut);
        double gain = 2 * (likelihood(&left) + likelihood(&right) - likelihood(&all));
        if (gain > best) {
            best = gain;
            found = cut;
            difference = mix_distance(&left, &right);
        }
    }
    return difference >= MIX_DISTINCT ? found : 0;
}

static void segment(Pool *pool, Mixes *segments, const Mix *windows, size_t count)
{
    size_t cut = find_cut(windows, count);
    if (!cut) {
        PUSH(pool, *segments, mix_of(windows, count));
        return;
    }
    segment(pool, segments, windows, cut);
    segment(pool, segments, windows + cut, count - cut);
}

/* Segments a stretch of slices that has no long gap. */
static void segment_stretch(Pool *pool, Mixes *segments, const Mix *slices, size_t count,
                            double least)
{
    Mixes windows = {0};
    for (size_t i = 0; i < count; i++)
        if (!windows.count || LAST(windows).samples >= least)
            PUSH(pool, windows, slices[i]);
        else
            mix_add(&LAST(windows), &slices[i]);
    if (windows.count > 1 && LAST(windows).samples < least) {
        windows.count--;
        mix_add(&LAST(windows), &windows.items[windows.count]);
    }
    segment(pool, segments, windows.items, windows.count);
}

static Mix *slices_of(Run *run, const Timeline *timeline)
{
    const Functions *functions = functions_in(run, timeline->source);
    Mix *slices = NEW_ARRAY(run->pool, Mix, timeline->slices);
    for (size_t i = 0; i < timeline->slices; i++)
        slices[i] = (Mix){i, i + 1};
    EACH (activity, timeline->activities) {
        size_t place =
            activity->function ? (size_t)(activity->function - functions->all.items) : MIX_CLASSES;
        slices[activity->slice].counts[place < MIX_CLASSES ? place : MIX_CLASSES - 1] +=
            activity->samples;
        slices[activity->slice].samples += activity->samples;
    }
    return slices;
}

/*
 * A gap is long if it is a visible part of the run, and if a whole window of samples would usually
 * have arrived in it.
 */
Mixes segments_of(Run *run, const Timeline *timeline)
{
    const Mix *slices = slices_of(run, timeline);
    double least = fmax(WINDOW_SAMPLES, timeline->samples / WINDOW_LIMIT);
    double gap = (double)timeline->slices * fmax(LONG_GAP, WINDOW_SAMPLES / timeline->samples);
    Mixes segments = {0};
    size_t first = 0;
    for (size_t at = 0; at < timeline->slices; at++) {
        size_t end = at;
        while (end < timeline->slices && !(slices[end].samples > 0))
            end++;
        if ((double)(end - at) >= gap) {
            if (at > first)
                segment_stretch(run->pool, &segments, slices + first, at - first, least);
            PUSH(run->pool, segments, (Mix){at, end});
            first = end;
        }
        at = end;
    }
    if (first < timeline->slices)
        segment_stretch(run->pool, &segments, slices + first, timeline->slices - first, least);
    return segments;
}
