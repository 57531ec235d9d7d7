#include "base/read_ahead.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/thread.h"

enum { SMALL_READ = 1 << 16, FIRST_SIZE = 1 << 20, PAUSE_MILLISECONDS = 2 };

struct ReadAhead {
    pthread_t thread;
    int from, to;
    size_t limit;
};

/* The buffer is used again from its start whenever the reader has caught up. */
static void *pump(void *context)
{
    const ReadAhead *ahead = context;
    char *buffer = NULL;
    size_t start = 0, end = 0, size = 0;
    for (bool has_more = true; has_more || start < end;) {
        /* malloc() would map the whole limit afresh, and each page of it would cost a fault. */
        if (end == size && size < ahead->limit) {
            size = size ? 2 * size : FIRST_SIZE;
            buffer = allocated(realloc(buffer, size));
        }
        struct pollfd waits[] = {
            {.fd = has_more && end < size ? ahead->from : -1, .events = POLLIN},
            {.fd = ahead->to, .events = start < end ? POLLOUT : 0}};
        poll(waits, COUNT_OF(waits), -1);
        if (waits[1].revents & POLLERR)
            break;
        ssize_t taken = waits[0].revents ? read(ahead->from, buffer + end, size - end) : 0;
        ssize_t given = waits[1].revents ? write(ahead->to, buffer + start, end - start) : 0;
        has_more &= !waits[0].revents || taken > 0;
        end += taken > 0 ? (size_t)taken : 0;
        start += given > 0 ? (size_t)given : 0;
        if (start == end)
            start = end = 0;
        /* Waking for every small write would cost both sides more than the copying does. */
        bool is_catching_up = given > 0 && start < end;
        if (taken > 0 && taken < SMALL_READ && !is_catching_up)
            poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    free(buffer);
    close(ahead->from);
    close(ahead->to);
    return NULL;
}

ReadAhead *read_ahead_start(Pool *pool, int *descriptor, size_t limit)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    fcntl(ends[1], F_SETPIPE_SZ, FIRST_SIZE);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    ReadAhead *ahead = NEW(pool, ReadAhead);
    *ahead = (ReadAhead){.from = *descriptor, .to = ends[1], .limit = limit};
    if (thread_start(&ahead->thread, pump, ahead)) {
        *descriptor = ends[0];
        return ahead;
    }
    close(ends[0]);
    close(ends[1]);
    return NULL;
}

void read_ahead_end(ReadAhead *ahead)
{
    if (ahead)
        pthread_join(ahead->thread, NULL);
}
