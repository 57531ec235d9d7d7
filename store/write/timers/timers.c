#include "store/classify/activity.h"
#include "store/write/counters.h"
#include "store/write/samples/weight_map.h"
#include "store/write/timers/parts.h"

bool timed_row(const Timers *timers, size_t path, size_t figure, double *row)
{
    const TimedProfile *profile = timers->profile;
    bool is_measured = profile->read_row(profile->context, path, figure, row);
    /* A difference of inclusive figures can fall just below zero through rounding. */
    double least = figure < FIGURE_FIRST_COUNTER ? 0 : -AMOUNT_LIMIT;
    for (size_t i = 0; i < profile->threads.count; i++)
        row[i] = is_measured && row[i] > least && row[i] < AMOUNT_LIMIT ? row[i] : 0;
    return is_measured;
}

Sample timed_sample(Timers *timers, size_t path)
{
    const TimedPath *paths = timers->profile->paths.items;
    timers->stack.count = 0;
    /* One frame past the limit lets the writer of samples see that the stack is cut. */
    for (size_t at = path; at != NO_PATH && timers->stack.count <= STACK_DEPTH_LIMIT;
         at = paths[at].parent)
        PUSH(timers->pool, timers->stack, timers->frames[at]);
    return (Sample){
        .frames = timers->stack.items,
        .depth = timers->stack.count,
        .line = paths[path].file
                    ? samples_line(timers->samples, span_of(paths[path].file), paths[path].line)
                    : 0,
        .count = MISSING,
        .time = MISSING};
}

static void define_functions(Timers *timers)
{
    const TimedProfile *profile = timers->profile;
    Interner seen = {.pool = timers->pool};
    timers->frames = NEW_ARRAY(timers->pool, uint32_t, profile->paths.count);
    for (size_t path = 0; path < profile->paths.count; path++) {
        Frame frame = profile->paths.items[path].frame;
        timers->frames[path] = samples_frame(timers->samples, frame);
        timers->has_ranks |= category_activity(frame.category) == ACTIVITY_MPI;
        size_t function = intern(&seen, KEY(timers->frames[path]));
        if (function == timers->functions.count)
            PUSH(timers->pool, timers->functions, (PathList){0});
        PUSH(timers->pool, timers->functions.items[function], path);
        if (profile->inclusive_seconds && profile->inclusive_seconds[path] > 0)
            samples_add_total(timers->samples, timers->frames[path],
                              profile->inclusive_seconds[path]);
    }
}

/*
 * Defines the threads, which the writer of samples numbers from 1 in this order. Returns the time
 * of the longest.
 */
static double define_threads(Timers *timers)
{
    double longest = 0;
    timers->has_ranks |= LAST(timers->profile->threads).process > 0;
    const TimedThread *main = timers->profile->threads.items;
    EACH (thread, timers->profile->threads) {
        main = thread->process == main->process ? main : thread;
        ThreadKey key = {.host = main->host,
                         .rank = timers->has_ranks ? thread->process : MISSING,
                         .pid = MISSING,
                         .tid = thread->number,
                         .is_numbered = true};
        samples_name_thread(timers->samples, samples_thread(timers->samples, key),
                            span_of(thread->name));
        longest = fmax(longest, thread->seconds);
    }
    return longest;
}

static void write_counter(Timers *timers, CounterWriter *counters, size_t index, Batch *by_path)
{
    const TimedProfile *profile = timers->profile;
    int64_t counter = counters_named(counters, profile->counters.items[index]);
    double *row = NEW_ARRAY(timers->pool, double, profile->threads.count);
    double *by_thread = NEW_ARRAY(timers->pool, double, profile->threads.count);
    WeightMap sums = {.pool = timers->pool};
    for (size_t path = 0; path < profile->paths.count; path++) {
        if (!timed_row(timers, path, FIGURE_FIRST_COUNTER + index, row))
            continue;
        double sum = 0;
        for (size_t i = 0; i < profile->threads.count; i++) {
            by_thread[i] += row[i];
            sum += row[i];
        }
        Sample sample = timed_sample(timers, path);
        if (sum > 0 && !profile->has_samples)
            weight_map_add(&sums, samples_path(timers->samples, &sample), (Amount){.weight = sum});
    }
    WeightEntries entries = weight_map_take(&sums);
    EACH (entry, entries)
        BATCH_PUT(by_path, (double)counter, (double)entry->key, entry->amount.weight);
    for (size_t i = 0; i < profile->threads.count; i++)
        counters_add(counters, timed_process(timers, i),
                     (Count){.counter = counter, .value = by_thread[i]});
    counters_flush(counters);
    pool_release(row);
    pool_release(by_thread);
}

static void write_counters(Timers *timers)
{
    CounterWriter *counters = counters_new(timers->writer);
    Batch by_path = batch_new(timers->writer, "call_path_count(counter, call_path, value)");
    for (size_t i = 0; i < timers->profile->counters.count; i++)
        write_counter(timers, counters, i, &by_path);
    batch_flush(&by_path);
    counters_finish(counters);
}

static void write_flags(Writer *writer, const TimedProfile *profile)
{
    writer_flag(writer, MEASURE_THREADS_ARE_NUMBERED);
    writer_flag(writer, MEASURE_TIMES_ARE_ELAPSED);
    if (profile->has_samples)
        return;
    writer_flag(writer, MEASURE_TIMES_ARE_MEASURED);
    writer_flag(writer, MEASURE_LACKS_LIBRARIES);
}

void timers_write(Writer *writer, const TimedProfile *profile, bool keep_events)
{
    Timers timers = {
        .writer = writer, .pool = pool_new(), .profile = profile, .samples = samples_new(writer)};
    define_functions(&timers);
    double elapsed = define_threads(&timers);
    add_timed_paths(&timers);
    write_counters(&timers);
    const char *app = writer->app;
    samples_finish(timers.samples, (SampleUnit){.seconds_per_weight = 1,
                                                .is_time = true,
                                                .is_elapsed = true,
                                                .lacks_symbols = !profile->has_samples});
    write_flags(writer, profile);
    /*
     * Keep the reader's program name, because these threads are named after their role in a team.
     */
    writer->app = app;
    if (timers.has_ranks)
        write_timed_calls(&timers, keep_events);
    writer_measure(writer, MEASURE_WALL_SECONDS, elapsed > 0 ? elapsed : MISSING);
    pool_free(timers.pool);
}
