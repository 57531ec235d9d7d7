#include "tests/unit/support.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "base/pipeline.h"

typedef struct {
    size_t count, stop_at;
    size_t taken, finished;
} Squares;

static void *take(void *context, Pool *pool)
{
    Squares *squares = context;
    if (squares->taken == squares->count)
        return NULL;
    size_t *item = NEW(pool, size_t);
    *item = squares->taken++;
    return item;
}

static void work(void *item)
{
    size_t *number = item;
    if (*number % 7 == 0)
        sched_yield(); /* so that later items overtake this one */
    *number *= *number;
}

static bool finish(void *context, void *item)
{
    Squares *squares = context;
    size_t number = squares->finished++;
    return *(size_t *)item == number * number && squares->finished != squares->stop_at;
}

static void keeps_the_order_with_any_number_of_threads(void **state)
{
    (void)state;
    const size_t threads[] = {0, 1, 2, 5, 1000}, counts[] = {0, 1, 2, 300};
    for (size_t i = 0; i < COUNT_OF(threads) * COUNT_OF(counts); i++) {
        Squares squares = {counts[i % COUNT_OF(counts)]};
        assert_true(pipeline_run((PipelineStages){&squares, take, work, finish},
                                 threads[i / COUNT_OF(counts)]));
        assert_int_equal(squares.finished, squares.count);
    }
}

static void stops_an_endless_sequence(void **state)
{
    (void)state;
    Squares squares = {SIZE_MAX, .stop_at = 50};
    assert_false(pipeline_run((PipelineStages){&squares, take, work, finish}, 4));
    assert_int_equal(squares.finished, 50);
    assert_in_range(squares.taken, 50, 50 + 4 * 6); /* Each thread may be six items ahead. */
}

typedef struct {
    pthread_t caller;
    _Atomic bool has_helped, helper_hears_signals;
} Listeners;

static bool hears_ctrl_c(void)
{
    sigset_t held;
    pthread_sigmask(SIG_BLOCK, NULL, &held);
    return !sigismember(&held, SIGINT);
}

static void *take_until_helped(void *context, Pool *pool)
{
    (void)pool;
    return ((Listeners *)context)->has_helped ? NULL : context;
}

static void listen_in_helper(void *item)
{
    Listeners *listeners = item;
    if (pthread_equal(pthread_self(), listeners->caller))
        return;
    listeners->has_helped = true;
    if (hears_ctrl_c())
        listeners->helper_hears_signals = true;
}

static bool listen_in_caller(void *context, void *item)
{
    (void)context, (void)item;
    return hears_ctrl_c();
}

static void leaves_signals_to_the_caller(void **state)
{
    (void)state;
    Listeners listeners = {pthread_self()};
    assert_true(pipeline_run(
        (PipelineStages){&listeners, take_until_helped, listen_in_helper, listen_in_caller}, 2));
    assert_false(listeners.helper_hears_signals);
}

TESTS(TEST(keeps_the_order_with_any_number_of_threads), TEST(stops_an_endless_sequence),
      TEST(leaves_signals_to_the_caller))
