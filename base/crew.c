#include "base/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

enum { SLOTS_PER_THREAD = 3 };

typedef struct {
    Pool *pool;
    void *item;
    bool is_ready;
} Slot;

/* The functions below that take a Crew expect its lock to be held, unless they say otherwise. */
typedef struct {
    CrewPlan plan;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t helpers[CREW_LIMIT];
    size_t helper_count;

    Slot slots[CREW_LIMIT * SLOTS_PER_THREAD]; /* item n is in slot n % slot_count */
    size_t slot_count, taken, finished;
    bool is_taking, has_ended;
} Crew;

static size_t usual_threads(void)
{
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                                       : CREW_USUAL;
    return cores < CREW_USUAL ? cores : CREW_USUAL;
}

static bool may_take(const Crew *crew)
{
    return !crew->has_ended && !crew->is_taking && crew->taken - crew->finished < crew->slot_count;
}

static Slot *take(Crew *crew)
{
    crew->is_taking = true;
    pthread_mutex_unlock(&crew->lock);
    Pool *pool = pool_new();
    void *item = crew->plan.take(crew->plan.context, pool);
    pthread_mutex_lock(&crew->lock);
    crew->is_taking = false;
    pthread_cond_broadcast(&crew->changed);
    if (!item) {
        crew->has_ended = true;
        pool_free(pool);
        return NULL;
    }
    Slot *slot = &crew->slots[crew->taken++ % crew->slot_count];
    *slot = (Slot){pool, item};
    return slot;
}

static void work_or_wait(Crew *crew)
{
    if (!may_take(crew)) {
        pthread_cond_wait(&crew->changed, &crew->lock);
        return;
    }
    Slot *slot = take(crew);
    if (!slot)
        return;
    pthread_mutex_unlock(&crew->lock);
    crew->plan.work(slot->item);
    pthread_mutex_lock(&crew->lock);
    slot->is_ready = true;
    pthread_cond_broadcast(&crew->changed);
}

/* A helper's thread. It takes the lock itself. */
static void *help(void *context)
{
    Crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    while (!crew->has_ended)
        work_or_wait(crew);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* A helper takes no signal: the caller's thread holds them back while it replaces a file. */
static bool start(pthread_t *thread, void *(*task)(void *), void *context)
{
    sigset_t held, before;
    sigfillset(&held);
    sigdelset(&held, SIGSEGV); /* a sanitizer reports it */
    pthread_sigmask(SIG_BLOCK, &held, &before);
    bool has_started = pthread_create(thread, NULL, task, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

/* Where the system allows fewer threads, the work only takes longer. */
static void hire(Crew *crew, size_t helpers)
{
    while (crew->helper_count < helpers && start(&crew->helpers[crew->helper_count], help, crew))
        crew->helper_count++;
}

static bool finish(Crew *crew, Slot *slot)
{
    pthread_mutex_unlock(&crew->lock);
    bool goes_on = crew->plan.finish(crew->plan.context, slot->item);
    pool_free(slot->pool);
    pthread_mutex_lock(&crew->lock);
    *slot = (Slot){0};
    crew->finished++;
    crew->has_ended |= !goes_on;
    pthread_cond_broadcast(&crew->changed);
    return goes_on;
}

/* The caller finishes what is ready, and otherwise works like a helper. */
static bool lead(Crew *crew, size_t threads)
{
    while (!crew->has_ended || crew->finished < crew->taken) {
        Slot *next = &crew->slots[crew->finished % crew->slot_count];
        if (next->is_ready && crew->finished == 1)
            hire(crew, threads - 1);
        if (!next->is_ready)
            work_or_wait(crew);
        else if (!finish(crew, next))
            return false;
    }
    return true;
}

bool crew_run(CrewPlan plan, size_t threads)
{
    threads = !threads ? usual_threads() : threads < CREW_LIMIT ? threads : CREW_LIMIT;
    Crew crew = {plan, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                 .slot_count = threads * SLOTS_PER_THREAD};
    pthread_mutex_lock(&crew.lock);
    bool is_done = lead(&crew, threads);
    pthread_mutex_unlock(&crew.lock);
    for (size_t i = 0; i < crew.helper_count; i++)
        pthread_join(crew.helpers[i], NULL);
    for (size_t i = 0; i < crew.slot_count; i++)
        pool_free(crew.slots[i].pool);
    pthread_cond_destroy(&crew.changed);
    pthread_mutex_destroy(&crew.lock);
    return is_done;
}

static void *run_errand(void *context)
{
    const Errand *errand = context;
    errand->run(errand->context);
    return NULL;
}

void crew_together(Errand own, Errand other, size_t threads)
{
    pthread_t helper;
    bool has_helper =
        (threads ? threads : usual_threads()) > 1 && start(&helper, run_errand, &other);
    run_errand(&own);
    if (has_helper)
        pthread_join(helper, NULL);
    else
        run_errand(&other);
}
