#include "record/proc.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/child.h"
#include "base/word.h"

enum { FILE_LIMIT = 1 << 16 };

Span proc_reread(Pool *pool, int descriptor)
{
    char bytes[FILE_LIMIT];
    ssize_t result = descriptor < 0 ? 0 : pread(descriptor, bytes, sizeof bytes, 0);
    Span text = span_trim((Span){bytes, result > 0 ? (size_t)result : 0});
    return (Span){span_copy(pool, text), text.length};
}

Span proc_read(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int descriptor = open(pool_vprintf(pool, format, arguments), O_RDONLY | O_CLOEXEC);
    va_end(arguments);
    Span text = proc_reread(pool, descriptor);
    close_descriptor(&descriptor);
    return text;
}

Span proc_value(Span text, const char *key)
{
    for (Span line; span_split(&text, '\n', &line);)
        if (span_starts(line, key) && span_is(take_cell(&line, ":"), key))
            return span_trim(line);
    return span_of("");
}

double proc_number(Span text, const char *key)
{
    return proc_column(proc_value(text, key), 0);
}

double proc_column(Span text, size_t index)
{
    while (index-- > 0)
        take_word(&text);
    return parse_number(take_word(&text));
}

Span proc_stat_fields(Pool *pool, int pid)
{
    Span text = proc_read(pool, "/proc/%d/stat", pid);
    const char *name_end = memrchr(text.at, ')', text.length);
    return name_end ? span_between(name_end + 1, span_end(text)) : text;
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    return clock_gettime(clock, &time) ? MISSING : (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double steady_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double cpu_seconds_of(int pid)
{
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) ? MISSING : seconds_on(clock);
}
