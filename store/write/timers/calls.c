/* Derives each rank's elapsed time, and its MPI and I/O calls, from the paths that end in them. */
#include "store/write/calls.h"
#include "store/write/timers/parts.h"

typedef struct {
    int64_t call;
    double count, seconds, bytes;
    bool is_mpi;
} RankCall;

typedef LIST(RankCall) RankCalls;

/* Returns FAMILY_OTHER for code that is neither MPI nor I/O. */
static CallFamily family_of(Frame frame)
{
    if (same(frame.category, category_name(CATEGORY_MPI)))
        return span_starts(frame.symbol, "MPI_File_") ? FAMILY_MPIIO : FAMILY_MPI;
    return same(frame.category, category_name(CATEGORY_IO)) ? FAMILY_POSIX : FAMILY_OTHER;
}

/* Sums one figure over the paths, for each thread. The sums are MISSING if it was not measured. */
static double *sum_paths(const Timers *timers, Pool *pool, PathList paths, TimedFigure figure)
{
    size_t threads = timers->profile->threads.count;
    double *sums = NEW_ARRAY(pool, double, threads), *row = NEW_ARRAY(pool, double, threads);
    bool is_measured = false;
    EACH (path, paths) {
        if (timers->profile->paths.items[*path].is_sample || !timed_row(timers, *path, figure, row))
            continue;
        is_measured = true;
        for (size_t i = 0; i < threads; i++)
            sums[i] += row[i];
    }
    for (size_t i = 0; i < threads && !is_measured; i++)
        sums[i] = MISSING;
    return sums;
}

/*
 * If the function is an MPI or I/O call, adds it to each process's calls. Those are kept at the
 * index of the process's first thread.
 */
static void gather(const Timers *timers, CallWriter *calls, PathList paths, RankCalls *by_thread)
{
    const TimedProfile *profile = timers->profile;
    Frame frame = profile->paths.items[paths.items[0]].frame;
    CallFamily family = family_of(frame);
    if (family == FAMILY_OTHER)
        return;
    Pool *scratch = pool_new();
    const double *counts = sum_paths(timers, scratch, paths, FIGURE_VISITS);
    const double *seconds = sum_paths(timers, scratch, paths, FIGURE_SECONDS);
    const double *bytes = sum_paths(timers, scratch, paths, FIGURE_BYTES);
    int64_t call = 0;
    for (size_t i = 0, first = 0; i < profile->threads.count; i++) {
        first = timed_process(timers, i) == timed_process(timers, first) ? first : i;
        if (!(counts[i] > 0 || seconds[i] > 0))
            continue;
        call = call ? call : calls_define(calls, span_copy(scratch, frame.symbol), family);
        RankCalls *own = &by_thread[first];
        if (!own->count || LAST(*own).call != call)
            PUSH(timers->pool, *own, (RankCall){.call = call, .is_mpi = family == FAMILY_MPI});
        LAST(*own).count += counts[i];
        LAST(*own).seconds += seconds[i];
        LAST(*own).bytes += bytes[i];
    }
    pool_free(scratch);
}

static void write_rank(CallWriter *calls, uint32_t rank, double elapsed, RankCalls own)
{
    ProcessTime time = UNMEASURED_TIME;
    time.wall = elapsed;
    time.mpi = 0;
    calls_begin_rank(calls, rank);
    EACH (call, own) {
        time.mpi += call->is_mpi ? call->seconds : 0;
        calls_add(calls, 0, call->call, call->count, call->seconds, call->bytes);
        if (known(call->bytes))
            calls_add_event(calls, &(Event){.call = call->call,
                                            .bytes = round(ratio(call->bytes, call->count)),
                                            .peer = MISSING,
                                            .calls = call->count,
                                            .seconds = call->seconds,
                                            .min_seconds = MISSING,
                                            .max_seconds = MISSING});
    }
    calls_add_time(calls, 0, time);
    calls_end_rank(calls);
}

void write_timed_calls(Timers *timers, bool keep_events)
{
    const TimedThread *threads = timers->profile->threads.items;
    size_t count = timers->profile->threads.count;
    CallWriter *calls = calls_new(timers->writer, threads[count - 1].process + 1, keep_events);
    RankCalls *by_thread = NEW_ARRAY(timers->pool, RankCalls, count);
    EACH (paths, timers->functions)
        gather(timers, calls, *paths, by_thread);
    for (size_t first = 0, next = 0; first < count; first = next) {
        double elapsed = 0;
        for (; next < count && threads[next].process == threads[first].process; next++)
            elapsed = fmax(elapsed, threads[next].seconds);
        write_rank(calls, threads[first].process, elapsed, by_thread[first]);
    }
    calls_finish(calls);
    writer_flag(timers->writer, MEASURE_SIZES_ARE_MEANS);
}
