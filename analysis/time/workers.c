#include "analysis/time/workers.h"

#include "analysis/metric.h"
#include "store/vocabulary.h"

#define LEAST_SHARE 0.01 /* of the longest thread */
#define MOST_WAITING_PERCENT 90

static double percent(const Places *places, const Place *thread, Category category)
{
    return place_percent(places, thread, category_name(category));
}

bool thread_is_launcher(const Places *places, const Place *thread)
{
    return places->has_ranks && !thread->parent->is_rank;
}

static bool is_working(const Places *places, const Place *thread, double heaviest)
{
    double work = percent(places, thread, CATEGORY_BINARY) +
                  percent(places, thread, CATEGORY_MATH) + percent(places, thread, CATEGORY_OMP) +
                  percent(places, thread, CATEGORY_OTHERS);
    double waiting = percent(places, thread, CATEGORY_IO) + percent(places, thread, CATEGORY_MPI) +
                     percent(places, thread, CATEGORY_SYSTEM);
    double share = known_or(ratio(thread->seconds, places->run.seconds), thread->weight / heaviest);
    if (thread_is_launcher(places, thread))
        return false;
    /* A thread whose categories are missing is judged by its time alone. */
    return thread->is_main ||
           (share >= LEAST_SHARE && !(work == 0 || waiting > MOST_WAITING_PERCENT));
}

/* Only needed where threads have no seconds. */
static double heaviest_weight(const Places *places)
{
    double heaviest = MISSING;
    if (!known(places->run.seconds))
        EACH (thread, places->threads)
            heaviest = fmax(heaviest, (*thread)->weight);
    return heaviest;
}

bool thread_is_working(const Places *places, const Place *thread)
{
    return is_working(places, thread, heaviest_weight(places));
}

/* MISSING if the places have no threads. */
static double working_threads(const Places *places)
{
    double heaviest = heaviest_weight(places), count = 0;
    EACH (thread, places->threads)
        count += is_working(places, *thread, heaviest);
    return count > 0 ? count : MISSING;
}

double workers_of(Run *run)
{
    const Source *source = run_source(run, "thread");
    const Places *places = source ? places_sampled(run, source) : NULL;
    return fmax(places ? working_threads(places) : MISSING, metric_value(run, "ranks"));
}
