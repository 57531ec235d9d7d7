#include "record/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

const CountedEvent hardware_events[] = {
    {.name = "cycles:u", .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES},
    {.name = "instructions:u", .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_INSTRUCTIONS},
    {.name = "branches:u", .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {.name = "branch-misses:u", .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_BRANCH_MISSES},
    {.name = "cache-misses:u", .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CACHE_MISSES},
    {NULL},
};

static int open_event(const CountedEvent *event, pid_t pid, bool includes_kernel)
{
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = event->type,
        .config = event->config,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = true,
        .enable_on_exec = true,
        .inherit = true,
        .exclude_kernel = !includes_kernel,
        .exclude_hv = true,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, pid, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

OpenCounters counters_open(Pool *pool, pid_t pid, const CountedEvent *events)
{
    OpenCounters counters = {0};
    for (const CountedEvent *event = events; event->name; event++) {
        int descriptor = open_event(event, pid, false);
        if (descriptor >= 0)
            PUSH(pool, counters, (OpenCounter){.name = event->name, .descriptor = descriptor});
    }
    return counters;
}

void counters_read(Pool *pool, OpenCounters counters, Facts *facts)
{
    facts->counters.count = 0;
    EACH (counter, counters) {
        struct {
            uint64_t count, enabled, running;
        } reading;
        if (read(counter->descriptor, &reading, sizeof reading) != sizeof reading ||
            !reading.running)
            continue;
        double share = (double)reading.running / (double)reading.enabled;
        PUSH(pool, facts->counters,
             (CounterFacts){.event = counter->name,
                            .count = round((double)reading.count / share),
                            .running_percent = 100 * share});
    }
}

void counters_close(OpenCounters counters)
{
    EACH (counter, counters)
        close(counter->descriptor);
}

int sampling_refusal(bool includes_kernel)
{
    const CountedEvent clock = {.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_CPU_CLOCK};
    int descriptor = open_event(&clock, 0, includes_kernel);
    if (descriptor < 0)
        return errno;
    close(descriptor);
    return 0;
}
