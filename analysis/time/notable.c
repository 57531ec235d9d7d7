#include "analysis/time/notable.h"

#include "store/vocabulary.h"

/* A place with less than this share of the longest one's time hardly ran. */
#define LEAST_SHARE 0.01

/* A place is unusual if this much of its time is in other categories than the run's. */
#define UNUSUAL_PERCENT 15.

typedef struct {
    const Place *place;
    size_t index;
    double work, distance;
} Candidate;

typedef LIST(Candidate) Candidates;
typedef LIST(const Place *) PlaceList;

static PlaceList ranks_or_threads(Pool *pool, const Places *places)
{
    PlaceList ranks = {0}, threads = {0};
    EACH (thread, places->threads) {
        if ((*thread)->is_main && (*thread)->parent->is_rank)
            PUSH(pool, ranks, (*thread)->parent);
        if (!(*thread)->is_idle_task)
            PUSH(pool, threads, *thread);
    }
    return ranks.count > 1 ? ranks : threads;
}

double place_work(const Places *places, const Place *place)
{
    if (!place->parts.count)
        return known_or(known_or(place->weight, place->seconds) *
                            (100 - place_waiting_percent(places, place)),
                        0);
    double most = 0;
    EACH (part, place->parts)
        most = fmax(most, place_work(places, *part));
    return most;
}

static Candidate candidate_of(const Places *places, const Place *place, size_t index)
{
    Candidate candidate = {.place = place, .index = index, .work = place_work(places, place)};
    for (size_t i = 0; i < places->categories.count; i++)
        candidate.distance += known_or(fabs(place->percents[i] - places->run.percents[i]) / 2, 0);
    return candidate;
}

static Candidates candidates_of(Pool *pool, const Places *places)
{
    PlaceList all = ranks_or_threads(pool, places);
    double longest = 0;
    EACH (place, all)
        longest = fmax(longest, (*place)->weight);
    Candidates candidates = {0};
    EACH (place, all)
        if ((*place)->weight >= LEAST_SHARE * longest)
            PUSH(pool, candidates, candidate_of(places, *place, candidates.count));
    return candidates;
}

static int by_falling_work(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    return a->work != b->work ? COMPARE(b->work, a->work) : COMPARE(a->index, b->index);
}

/* A place keeps the first reason that it is given. */
static void give_reasons(Candidates candidates, Notable *all)
{
    SORT(candidates, by_falling_work);
    all[candidates.items[0].index].reason = "most";
    all[LAST(candidates).index].reason = "least";
    all[candidates.items[candidates.count / 2].index].reason = "typical";
    all[0].reason = all[0].reason ? all[0].reason : "first";
    for (size_t chosen = 4; chosen < NOTABLE_LIMIT - 2; chosen++) {
        const Candidate *oddest = NULL;
        EACH (candidate, candidates)
            if (!all[candidate->index].reason &&
                candidate->distance > (oddest ? oddest->distance : UNUSUAL_PERCENT))
                oddest = candidate;
        if (oddest)
            all[oddest->index].reason = "unusual";
    }
}

Notables notable_places(Pool *pool, const Places *places)
{
    Candidates candidates = candidates_of(pool, places);
    Notables all = {0}, chosen = {0};
    EACH (candidate, candidates)
        PUSH(pool, all, (Notable){candidate->place});
    if (all.count <= NOTABLE_LIMIT)
        return all.count > 1 ? all : chosen;
    give_reasons(candidates, all.items);
    EACH (notable, all)
        if (notable->reason)
            PUSH(pool, chosen, *notable);
    return chosen;
}
