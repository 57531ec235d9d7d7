/*
 * Starts helper threads. A helper takes no signal, because the command's own thread must be able to
 * hold signals back while it replaces a file.
 */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Returns false if the system allows no more threads. Otherwise the caller joins the thread. */
bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

typedef struct {
    void (*run)(void *context);
    void *context;
} Task;

/*
 * Runs `own` in the caller's thread, and `other` beside it, and returns when both have ended. If
 * `threads` is 1, or no thread can be started, `other` runs after `own`.
 */
void tasks_run(Task own, Task other, size_t threads);

#endif
