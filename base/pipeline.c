#include "base/pipeline.h"

#include <sched.h>

#include "base/thread.h"

enum { SLOTS_PER_THREAD = 6 };

typedef struct {
    Pool *pool;
    void *item;
    bool is_ready;
} Slot;

/*
 * The functions below that take a Pipeline expect its lock to be held. The exception is help().
 * The lock is released while a stage runs.
 */
typedef struct {
    PipelineStages plan;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t helpers[THREAD_LIMIT];
    size_t helper_count;

    Slot slots[THREAD_LIMIT * SLOTS_PER_THREAD]; /* item n is in slot n % slot_count */
    size_t slot_count, taken, finished;
    bool is_taking, has_ended;
} Pipeline;

size_t pipeline_threads(size_t asked)
{
    if (asked)
        return asked < THREAD_LIMIT ? asked : THREAD_LIMIT;
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                                       : USUAL_THREAD_LIMIT;
    return cores < USUAL_THREAD_LIMIT ? cores : USUAL_THREAD_LIMIT;
}

static bool may_take(const Pipeline *pipeline)
{
    return !pipeline->has_ended && !pipeline->is_taking &&
           pipeline->taken - pipeline->finished < pipeline->slot_count;
}

static Slot *take(Pipeline *pipeline)
{
    pipeline->is_taking = true;
    pthread_mutex_unlock(&pipeline->lock);
    Pool *pool = pool_new();
    void *item = pipeline->plan.take(pipeline->plan.context, pool);
    pthread_mutex_lock(&pipeline->lock);
    pipeline->is_taking = false;
    pthread_cond_broadcast(&pipeline->changed);
    if (!item) {
        pipeline->has_ended = true;
        pool_free(pool);
        return NULL;
    }
    Slot *slot = &pipeline->slots[pipeline->taken++ % pipeline->slot_count];
    *slot = (Slot){pool, item};
    return slot;
}

static void work_or_wait(Pipeline *pipeline)
{
    if (!may_take(pipeline)) {
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
        return;
    }
    Slot *slot = take(pipeline);
    if (!slot)
        return;
    pthread_mutex_unlock(&pipeline->lock);
    pipeline->plan.work(slot->item);
    pthread_mutex_lock(&pipeline->lock);
    slot->is_ready = true;
    pthread_cond_broadcast(&pipeline->changed);
}

/* The main function of a worker thread. It takes the lock itself. */
static void *help(void *context)
{
    Pipeline *pipeline = context;
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->has_ended)
        work_or_wait(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    return NULL;
}

/* Starts the worker threads. If the system allows fewer of them, the work just takes longer. */
static void hire(Pipeline *pipeline, size_t helpers)
{
    while (pipeline->helper_count < helpers &&
           thread_start(&pipeline->helpers[pipeline->helper_count], help, pipeline))
        pipeline->helper_count++;
}

static bool finish(Pipeline *pipeline, Slot *slot)
{
    pthread_mutex_unlock(&pipeline->lock);
    bool goes_on = pipeline->plan.finish(pipeline->plan.context, slot->item);
    pool_free(slot->pool);
    pthread_mutex_lock(&pipeline->lock);
    *slot = (Slot){0};
    pipeline->finished++;
    pipeline->has_ended |= !goes_on;
    pthread_cond_broadcast(&pipeline->changed);
    return goes_on;
}

/*
 * Runs on the caller's thread. It finishes the items that are ready, and otherwise does the same
 * work as the other threads.
 */
static bool lead(Pipeline *pipeline, size_t threads)
{
    while (!pipeline->has_ended || pipeline->finished < pipeline->taken) {
        Slot *next = &pipeline->slots[pipeline->finished % pipeline->slot_count];
        if (next->is_ready && pipeline->finished == 1)
            hire(pipeline, threads - 1);
        if (!next->is_ready)
            work_or_wait(pipeline);
        else if (!finish(pipeline, next))
            return false;
    }
    return true;
}

bool pipeline_run(PipelineStages plan, size_t threads)
{
    threads = pipeline_threads(threads);
    Pipeline pipeline = {plan, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                         .slot_count = threads * SLOTS_PER_THREAD};
    pthread_mutex_lock(&pipeline.lock);
    bool is_done = lead(&pipeline, threads);
    pthread_mutex_unlock(&pipeline.lock);
    for (size_t i = 0; i < pipeline.helper_count; i++)
        pthread_join(pipeline.helpers[i], NULL);
    for (size_t i = 0; i < pipeline.slot_count; i++)
        pool_free(pipeline.slots[i].pool);
    pthread_cond_destroy(&pipeline.changed);
    pthread_mutex_destroy(&pipeline.lock);
    return is_done;
}
