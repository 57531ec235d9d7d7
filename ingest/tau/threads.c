#include "ingest/tau/threads.h"

#define CLOCK_SLACK 1.0 /* seconds by which the clocks of two hosts may differ */

typedef struct {
    const TauThread *thread;
    double seconds;
    bool is_stale;
} Candidate;

typedef LIST(Candidate) Candidates;

static int by_place(const void *left, const void *right)
{
    TauPlace a = ((const Candidate *)left)->thread->place,
             b = ((const Candidate *)right)->thread->place;
    int order = COMPARE(a.node, b.node);
    order = order ? order : COMPARE(a.context, b.context);
    return order ? order : COMPARE(a.thread, b.thread);
}

static bool ended_before(const Candidate *candidate, const Candidate *other)
{
    return candidate->thread->started + candidate->seconds + CLOCK_SLACK < other->thread->started;
}

/*
 * A run with fewer ranks or threads leaves the last files of an earlier one in its folder. So these
 * are the last ranks that ended before the first began, and likewise the last threads of a rank.
 */
static void mark_stale(Candidates all)
{
    bool are_last_ranks = true;
    for (size_t end = all.count, first = end; end > 0; end = first) {
        while (first > 0 &&
               all.items[first - 1].thread->place.node == all.items[end - 1].thread->place.node)
            first--;
        are_last_ranks &= ended_before(&all.items[first], all.items);
        for (size_t i = end;
             i-- > first && (are_last_ranks || ended_before(&all.items[i], &all.items[first]));)
            all.items[i].is_stale = true;
    }
}

static void add_thread(Pool *pool, TimedProfile *timed, const Candidate *candidate)
{
    TauPlace place = candidate->thread->place;
    TimedThread thread = {.host = candidate->thread->host,
                          .name = "",
                          .process = (uint32_t)place.node,
                          .number = (uint32_t)place.thread,
                          .seconds = candidate->seconds};
    /* The threads of a further context follow those of the one before. */
    if (timed->threads.count && LAST(timed->threads).process == thread.process &&
        LAST(timed->threads).number >= thread.number)
        thread.number = LAST(timed->threads).number + 1;
    PUSH(pool, timed->threads, thread);
}

static void warn_of_missing_ranks(const TauProfile *profile, const TimedProfile *timed)
{
    size_t ranks = 0, declared = LAST(timed->threads).process + 1;
    EACH (thread, timed->threads)
        ranks += thread == timed->threads.items || thread[-1].process != thread->process;
    if (ranks == declared)
        return;
    writer_measure(profile->reading->writer, MEASURE_RANKS_DECLARED, (double)declared);
    writer_incomplete(profile->reading->writer, INCOMPLETE_MISSING_RANKS,
                      "%s has the profiles of only %zu of at least %zu ranks. Name the folder with "
                      "all of them.",
                      profile->reading->bundle->path, ranks, declared);
}

const size_t *tau_choose_threads(const TauProfile *profile, const double *seconds,
                                 TimedProfile *timed)
{
    Reading *reading = profile->reading;
    size_t *places = NEW_ARRAY(reading->pool, size_t, profile->threads.count), streams = 0,
           stale = 0;
    Candidates candidates = {0};
    for (size_t i = 0; i < profile->threads.count; i++) {
        const TauThread *thread = &profile->threads.items[i];
        bool is_stream = thread->is_gpu && thread->place.thread > 0;
        places[i] = NOT_FOUND;
        streams += is_stream;
        if (!is_stream && known(seconds[i]))
            PUSH(reading->pool, candidates, (Candidate){.thread = thread, .seconds = seconds[i]});
    }
    SORT(candidates, by_place);
    mark_stale(candidates);
    EACH (candidate, candidates) {
        stale += candidate->is_stale;
        if (candidate->is_stale)
            continue;
        places[candidate->thread - profile->threads.items] = timed->threads.count;
        reading->writer->started = fmin(reading->writer->started, candidate->thread->started);
        add_thread(reading->pool, timed, candidate);
    }
    if (stale)
        writer_warn(
            reading->writer, "earlier-run",
            "%s also holds %zu threads of an earlier run, which were left out. Give each run "
            "a folder of its own with PROFILEDIR.",
            reading->bundle->path, stale);
    if (streams)
        writer_warn(reading->writer, "other-locations",
                    "%s has %zu threads that are streams of a GPU. Their time is left out.",
                    reading->bundle->path, streams);
    if (timed->threads.count)
        warn_of_missing_ranks(profile, timed);
    return places;
}
