#include "record/perf_record.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.h"
#include "base/word.h"
#include "record/counters.h"
#include "record/proc.h"

/*
 * perf starts its command once its events are enabled, and stops when the command ends. This script
 * reports that it has started, and ends when its input closes. perf therefore stops even if
 * hpcbrief is killed.
 */
#define LEASE_SCRIPT "trap '' HUP INT QUIT TERM USR1 USR2 ALRM XCPU; echo >&3; read -r line; exit 0"

enum { START_MILLISECONDS = 30000, PIPE_SIZE = 1 << 20 };

/*
 * In every rank, perf locks one buffer in memory for each CPU of the node. The buffers are halved
 * until their sum fits in ALL_BUFFERS, or they reach the smallest size. The sizes are in bytes.
 */
enum { ALL_BUFFERS = 16 << 20, LARGEST_BUFFER = 512 << 10, SMALLEST_BUFFER = 64 << 10 };

/* These are the options that perf or the kernel may refuse. The least valuable come first. */
static const struct {
    const char *words, *fallback;
    const char *error_output; /* a pattern for what perf says when it refuses */
} extras[] = {
    {.words = "--buildid-mmap", .error_output = "*`buildid-mmap*|*build id in mmap*"},
    {.words = "--synth=no", .error_output = "*`synth*"},
    {.words = "--no-bpf-event", .error_output = "*`*bpf-event*"},
    {.words = "--sample-cpu", .error_output = "*`sample-cpu*"},
    {.words = "--switch-events", .error_output = "*`switch-events*|*context switch*"},
    {.words = "--call-graph dwarf",
     .fallback = "-g",
     .error_output = "*callchain:*|*dwarf*support*"},
    {.words = "--user-callchains", .error_output = "*`user-callchains*"},
};

typedef struct {
    double hertz;
    bool samples_kernel;
    size_t buffer_size;
    bool is_refused[COUNT_OF(extras)];
} Attempt;

/* Kernel samples are of use only if their addresses can be named. */
static bool may_sample_kernel(Pool *pool)
{
    if (sampling_refusal(true))
        return false;
    Span symbols = proc_read(pool, "/proc/kallsyms");
    return geteuid() == 0 || (symbols.length && !span_starts(symbols, "00000000"));
}

static size_t first_buffer_size(void)
{
    size_t size = LARGEST_BUFFER;
    while (size > SMALLEST_BUFFER && size * (size_t)sysconf(_SC_NPROCESSORS_ONLN) > ALL_BUFFERS)
        size /= 2;
    return size;
}

static const char *options_of(Pool *pool, const Attempt *attempt)
{
    Text options = text_new(pool);
    text_printf(&options, "-e cpu-clock%s -F %.0f -m %zuK", attempt->samples_kernel ? "" : ":u",
                attempt->hertz, attempt->buffer_size >> 10);
    for (size_t i = COUNT_OF(extras); i-- > 0;) {
        const char *words = attempt->is_refused[i] ? extras[i].fallback : extras[i].words;
        if (words && !(attempt->samples_kernel && same(words, "--user-callchains")))
            text_join(&options, " ", words);
    }
    return options.data;
}

static Strings command_of(Pool *pool, const char *options, pid_t job)
{
    Strings words = {0};
    Span rest = span_of(
        pool_printf(pool, "perf record %s -B -N -o - -p %d -- /bin/sh -c", options, (int)job));
    for (Span word; (word = take_word(&rest)).length;)
        PUSH(pool, words, span_copy(pool, word));
    PUSH(pool, words, LEASE_SCRIPT);
    return words;
}

/*
 * Changes the attempt after perf has refused it. If perf could not map its buffers, they are
 * halved. Otherwise the option that perf complained about is dropped, or else the least valuable
 * one. Returns false if nothing is left to try.
 */
static bool lower_demands(Attempt *attempt, const char *error_output)
{
    if (matches_any(error_output, "*mapping pages*|*failed to mmap*")) {
        attempt->buffer_size /= 2;
        return attempt->buffer_size >= SMALLEST_BUFFER / 2;
    }
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < COUNT_OF(extras); i++)
            if (!attempt->is_refused[i] &&
                (pass || matches_any(error_output, extras[i].error_output))) {
                attempt->is_refused[i] = true;
                return true;
            }
    return false;
}

typedef enum { PERF_STARTED, PERF_REFUSED, PERF_UNUSABLE } Outcome;

static Outcome await_start(PerfRecord *perf, Pool *pool, int started, Error *error)
{
    char byte;
    bool has_answered =
        poll(&(struct pollfd){.fd = started, .events = POLLIN}, 1, START_MILLISECONDS) > 0;
    if (has_answered && read(started, &byte, 1) == 1)
        return PERF_STARTED;
    kill(-perf->tool.pid, SIGKILL);
    const char *error_output = tool_wait(&perf->tool, pool).error_output;
    if (has_answered)
        fail(error, "%s", error_output[0] ? error_output : "it failed without a message");
    else
        fail(error, "perf did not start within %d seconds.", START_MILLISECONDS / 1000);
    return has_answered ? PERF_REFUSED : PERF_UNUSABLE;
}

static Outcome try_start(PerfRecord *perf, Pool *pool, pid_t job, Error *error)
{
    int records[2] = {-1, -1}, lease[2] = {-1, -1}, started[2] = {-1, -1};
    bool has_pipes =
        !pipe2(records, O_CLOEXEC) && !pipe2(lease, O_CLOEXEC) && !pipe2(started, O_CLOEXEC);
    fcntl(records[0], F_SETPIPE_SZ, PIPE_SIZE);
    fcntl(records[0], F_SETFL, O_NONBLOCK);
    int code = !has_pipes ? EMFILE
                          : tool_start(&perf->tool, pool,
                                       (ToolPlan){.words = command_of(pool, perf->options, job),
                                                  .input = lease[0],
                                                  .output = records[1],
                                                  .third_stream = started[1],
                                                  .is_isolated = true});
    close_descriptor(&records[1]);
    close_descriptor(&lease[0]);
    close_descriptor(&started[1]);
    if (code == ENOENT)
        fail(error,
             "perf is not installed, or not in PATH. An administrator can install it: the "
             "package is linux-perf on Debian, linux-tools on Ubuntu, and perf on RHEL and SUSE. "
             "Without root, install linux-perf from conda-forge.");
    else if (code)
        fail(error, "perf cannot be run: %s.", strerror(code));
    Outcome outcome = code ? PERF_UNUSABLE : await_start(perf, pool, started[0], error);
    close_descriptor(&started[0]);
    perf->records = records[0];
    perf->lease = lease[1];
    if (outcome != PERF_STARTED) {
        close_descriptor(&perf->records);
        close_descriptor(&perf->lease);
    }
    return outcome;
}

static bool explain_refusal(Pool *pool, int code, Error *error)
{
    double level = proc_column(proc_read(pool, "/proc/sys/kernel/perf_event_paranoid"), 0);
    if (level > 2)
        return fail(
            error,
            "kernel.perf_event_paranoid is %.0f, which forbids sampling. An administrator "
            "can let users sample their own programs with `sysctl kernel.perf_event_paranoid=2`.",
            level);
    return fail(error,
                "the kernel refuses to sample (%s). An administrator can allow the system call "
                "perf_event_open, which containers and security policies often forbid.",
                strerror(code));
}

bool perf_record_start(PerfRecord *perf, Pool *pool, pid_t job, double hertz, Error *error)
{
    int refusal = sampling_refusal(false);
    if (refusal)
        return explain_refusal(pool, refusal, error);
    Attempt attempt = {.hertz = hertz,
                       .samples_kernel = may_sample_kernel(pool),
                       .buffer_size = first_buffer_size()};
    for (;;) {
        Error problem = {0};
        perf->options = options_of(pool, &attempt);
        perf->has_cpus = strstr(perf->options, "--sample-cpu");
        Outcome outcome = try_start(perf, pool, job, &problem);
        if (outcome == PERF_STARTED)
            return true;
        if (outcome == PERF_UNUSABLE)
            return fail(error, "%s", problem.message);
        if (!lower_demands(&attempt, problem.message))
            return fail(error, "perf refuses to record: \"%s\".", problem.message);
    }
}
