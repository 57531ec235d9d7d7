#include "base/thread.h"

#include <signal.h>

bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context)
{
    sigset_t held, before;
    sigfillset(&held);
    sigdelset(&held, SIGSEGV); /* A sanitizer must be able to report this one. */
    pthread_sigmask(SIG_BLOCK, &held, &before);
    bool has_started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

static void *run_task(void *context)
{
    const Task *task = context;
    task->run(task->context);
    return NULL;
}

void tasks_run(Task own, Task other, size_t threads)
{
    pthread_t helper;
    bool has_helper = threads > 1 && thread_start(&helper, run_task, &other);
    run_task(&own);
    if (has_helper)
        pthread_join(helper, NULL);
    else
        run_task(&other);
}
