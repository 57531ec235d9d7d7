#include "analysis/timeline/timeline.h"

#include "analysis/run_store.h"
#include "analysis/time/length.h"

enum { SLICE_LIMIT = 4096 }; /* This is far more than any reader writes. */

static const void *compute_timeline(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    double slices = source_measure(run, source, MEASURE_SLICES);
    double span = source_measure(run, source, MEASURE_THREAD_SLICE_SPAN);
    double width = source_measure(run, source, MEASURE_SLICE_SECONDS);
    const Functions *functions = functions_in(run, source);
    if (!functions->stacks ||
        !(slices >= 1 && slices <= SLICE_LIMIT && span >= 1 && span <= SLICE_LIMIT && width > 0))
        return NULL;
    /*
     * The samples that --focus selects are scattered over their stretch of the recording. They have
     * no elapsed time of their own, so the length of that stretch is used.
     */
    double seconds = known_or(source_measure(run, source, MEASURE_PART_TO_SECONDS) -
                                  source_measure(run, source, MEASURE_PART_FROM_SECONDS),
                              source_watched(run, source));
    Timeline *timeline = NEW(run->pool, Timeline);
    *timeline =
        (Timeline){source,
                   functions->stacks,
                   (size_t)slices,
                   (size_t)span,
                   width,
                   .seconds = seconds,
                   .seconds_per_weight = source_measure(run, source, MEASURE_SECONDS_PER_WEIGHT)};
    EACH_ROW (row, run->store,
              "SELECT slice, function, call_path, weight, ifnull(samples, 1) FROM slice_function"
              " WHERE source = ? AND slice >= 0 AND slice < ? AND weight > 0 ORDER BY slice",
              VALUES(NUMBER(source->id), NUMBER(timeline->slices))) {
        PUSH(run->pool, timeline->activities,
             (SliceTime){(size_t)query_id(&row, 0), function_find(functions, query_id(&row, 1)),
                         stack_frame(timeline->stacks, query_id(&row, 2))->category,
                         query_number(&row, 3), query_number(&row, 4)});
        timeline->samples += LAST(timeline->activities).samples;
    }
    return timeline->seconds > 0 && timeline->samples > 0 && known(timeline->samples) ? timeline
                                                                                      : NULL;
}

const Timeline *timeline_in(Run *run, const Source *source)
{
    return source ? run_memo(run, compute_timeline, source, 0) : NULL;
}

const Timeline *timeline_of(Run *run)
{
    return timeline_in(run, run_source(run, "slice_function"));
}

double slice_start(const Timeline *timeline, size_t slice)
{
    return slice < timeline->slices
               ? fmin((double)slice * timeline->slice_seconds, timeline->seconds)
               : timeline->seconds;
}

void spread_over_time(double *parts, size_t count, double seconds, double start, double stop,
                      double amount)
{
    double from = fmax(start / seconds * (double)count, 0), to = stop / seconds * (double)count;
    size_t part = (size_t)fmin(from, (double)count - 1);
    if (!(to > from)) {
        parts[part] += amount;
        return;
    }
    for (; part < count && (double)part < to; part++)
        parts[part] +=
            amount * (fmin(to, (double)part + 1) - fmax(from, (double)part)) / (to - from);
}

Track track_new(Pool *pool, size_t columns)
{
    Track track;
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        track.weights[category] = NEW_ARRAY(pool, double, columns);
    return track;
}

Track timeline_track(Pool *pool, const Timeline *timeline, size_t columns)
{
    Track track = track_new(pool, columns);
    EACH (activity, timeline->activities)
        spread_over_time(track.weights[activity->category], columns, timeline->seconds,
                         slice_start(timeline, activity->slice),
                         slice_start(timeline, activity->slice + 1), activity->weight);
    return track;
}

/* A thread's samples of one kind in `thread_span` consecutive slices. */
typedef struct {
    double start, stop, weight;
    Category category;
    Activity activity;
} ThreadSlice;

typedef LIST(ThreadSlice) ThreadSlices;

/* Several rules and the lanes ask for the same threads, so their rows are read only once. */
static const void *load_thread_slices(Run *run, const void *subject, int64_t thread)
{
    const Timeline *timeline = subject;
    ThreadSlices *slices = NEW(run->pool, ThreadSlices);
    Query row = store_query_often(run->store,
                                  "SELECT slice, call_path, weight FROM slice_thread"
                                  " WHERE source = ? AND thread = ? AND slice >= 0 AND weight > 0",
                                  VALUES(NUMBER(timeline->source->id), NUMBER(thread)));
    while (query_next(&row)) {
        size_t slice = (size_t)query_id(&row, 0);
        const StackFrame *frame = stack_frame(timeline->stacks, query_id(&row, 1));
        PUSH(run->pool, *slices,
             (ThreadSlice){.start = slice_start(timeline, slice),
                           .stop = slice_start(timeline, slice + timeline->thread_span),
                           .weight = query_number(&row, 2),
                           .category = frame->category,
                           .activity = frame->activity});
    }
    return slices;
}

void timeline_fill_tracks(Run *run, const Timeline *timeline, size_t columns,
                          const ThreadTracks *each, size_t thread_limit)
{
    for (size_t thread = 0; thread < thread_limit; thread++)
        for (size_t i = 0; i < COUNT_OF(each->tracks) && each[thread].tracks[i]; i++) {
            const ThreadSlices *slices =
                run_memo(run, load_thread_slices, timeline, (int64_t)thread);
            EACH (slice, *slices)
                spread_over_time(each[thread].tracks[i]->weights[slice->category], columns,
                                 timeline->seconds, slice->start, slice->stop, slice->weight);
        }
}

void timeline_add_thread(Run *run, const Timeline *timeline, int64_t thread, ActivitySet activities,
                         double *parts, size_t count)
{
    const ThreadSlices *slices = run_memo(run, load_thread_slices, timeline, thread);
    EACH (slice, *slices)
        if (activity_is(slice->activity, activities))
            spread_over_time(parts, count, timeline->seconds, slice->start, slice->stop,
                             slice->weight);
}

const CounterSet *interval_counters(Run *run)
{
    const Source *source = run_source(run, "counter_interval");
    return source ? counter_set(run, source, 0) : NULL;
}

/* Shares a counter's intervals among the windows. A window that no interval overlaps is MISSING. */
static void count_windows(Run *run, const CounterSet *set, int64_t counter, const double *moments,
                          double *counts, size_t count)
{
    size_t first = 0;
    for (size_t i = 0; i < count; i++)
        counts[i] = MISSING;
    EACH_ROW (row, run->store,
              "SELECT start, stop, value FROM counter_interval WHERE source = ? AND counter = ?"
              " AND stop > start ORDER BY process, stop",
              VALUES(NUMBER(set->source->id), NUMBER(counter))) {
        double start = query_number(&row, 0), stop = query_number(&row, 1);
        /* The intervals of the next process start at the beginning again. */
        first = start < moments[first] ? 0 : first;
        while (first < count && moments[first + 1] <= start)
            first++;
        for (size_t i = first; i < count && moments[i] < stop; i++) {
            double overlap = fmin(stop, moments[i + 1]) - fmax(start, moments[i]);
            counts[i] = add_known(counts[i], query_number(&row, 2) * overlap / (stop - start));
        }
    }
}

Quantities **quantities_over_time(Run *run, const CounterSet *set, const double *moments,
                                  size_t count)
{
    const Domain *domain = set->domains.items;
    double end = quantity_value(domain->quantities, "seconds");
    double *counts = NEW_ARRAY(run->pool, double, count);
    Quantities **windows = NEW_ARRAY(run->pool, Quantities *, count);
    for (size_t i = 0; i < count; i++) {
        windows[i] = quantities_new(run);
        quantities_add(windows[i], "seconds", fmin(moments[i + 1], end) - moments[i]);
    }
    EACH (counter, set->counters) {
        /*
         * A counter of a whole node is skipped if several ranks read it, because they may have
         * counted the same node.
         */
        if (!domain_uses(set, domain, counter->id) ||
            (counter->meaning->reach == REACH_NODE && counter->spread.count > 1))
            continue;
        count_windows(run, set, counter->id, moments, counts, count);
        for (size_t i = 0; i < count; i++)
            domain_add(set, domain, windows[i], counter->id, counts[i]);
    }
    return windows;
}
