#include "record/sleep_calls.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/word.h"
#include "record/proc.h"

typedef struct {
    long number;
    const char *name;
    bool takes_descriptor; /* Its first argument is a descriptor, though not always of a file. */
} SystemCall;

#define CALL(call)                          \
    {                                       \
        .number = SYS_##call, .name = #call \
    }
#define CALL_AS(call, alias)                 \
    {                                        \
        .number = SYS_##call, .name = #alias \
    }
#define TRANSFER(call, alias)                                          \
    {                                                                  \
        .number = SYS_##call, .name = #alias, .takes_descriptor = true \
    }

/* The system calls in which a program may sleep for long, with the names of their C functions. */
/* clang-format off */
static const SystemCall calls[] = {
    {.number = -1, .name = "page fault"}, /* The thread is blocked outside any call. */
    TRANSFER(read, read),
    TRANSFER(readv, readv),
    TRANSFER(pread64, pread),
    TRANSFER(preadv, preadv),
    TRANSFER(write, write),
    TRANSFER(writev, writev),
    TRANSFER(pwrite64, pwrite),
    TRANSFER(pwritev, pwritev),
    CALL(fsync), CALL(fdatasync), CALL(sync), CALL(syncfs), CALL(msync),
    CALL_AS(openat, open), CALL(close), CALL(ftruncate), CALL(fallocate), CALL(sendfile),
    CALL_AS(unlinkat, unlink), CALL_AS(mkdirat, mkdir), CALL_AS(getdents64, readdir),
    CALL(io_getevents), CALL(fcntl), CALL(flock), CALL(ioctl),
    CALL(nanosleep), CALL_AS(clock_nanosleep, nanosleep), CALL(futex),
    CALL_AS(ppoll, poll), CALL_AS(pselect6, select), CALL_AS(epoll_pwait, epoll_wait),
    CALL_AS(wait4, wait), CALL_AS(waitid, wait), CALL_AS(rt_sigsuspend, sigsuspend),
    CALL_AS(recvfrom, recv), CALL(recvmsg), CALL_AS(sendto, send), CALL(sendmsg),
    CALL(connect), CALL(accept), CALL_AS(accept4, accept), CALL(mmap), CALL(munmap),
#ifdef SYS_newfstatat
    CALL_AS(newfstatat, stat),
#endif
#ifdef SYS_statx
    CALL_AS(statx, stat),
#endif
#ifdef SYS_poll /* Newer architectures have only the forms above. */
    CALL(poll), CALL(select), CALL(epoll_wait), CALL(pause),
    CALL(open), CALL(stat), CALL(unlink), CALL(rename), CALL(mkdir),
#endif
};
/* clang-format on */

/*
 * Returns the kind of thing that a descriptor refers to. Its link in /proc is read and not
 * followed, because the file system behind it may be what hangs.
 */
static const char *target_of(Pool *pool, int pid, Span argument)
{
    char link[sizeof "/dev/shm/"] = "";
    unsigned long descriptor = strtoul(span_copy(pool, argument), NULL, 16);
    if (readlink(pool_printf(pool, "/proc/%d/fd/%lu", pid, descriptor), link, sizeof link - 1) < 0)
        return NULL;
    if (span_starts(span_of(link), "pipe:"))
        return "pipe";
    if (span_starts(span_of(link), "socket:"))
        return "socket";
    return link[0] == '/' && !span_starts(span_of(link), "/dev/") ? "file" : "device";
}

/* The thread's file `syscall` holds either "running" or the call's number and its arguments. */
SleepFacts sleep_of_thread(Pool *pool, int pid, int tid)
{
    Span rest = proc_read(pool, "/proc/%d/task/%d/syscall", pid, tid);
    double number = parse_number(take_word(&rest));
    Span argument = take_word(&rest);
    bool has_exited = number == -1 && span_is(argument, "0x0");
    if (!known(number) || has_exited)
        return (SleepFacts){.call = NULL};
    for (const SystemCall *call = calls; call < calls + COUNT_OF(calls); call++)
        if ((double)call->number == number)
            return (SleepFacts){.call = call->name,
                                .target =
                                    call->takes_descriptor ? target_of(pool, pid, argument) : NULL};
    return (SleepFacts){.call = "other"};
}
