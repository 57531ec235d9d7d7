#include "record/sampler.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/word.h"
#include "ingest/record/folder.h"
#include "record/perf_record.h"
#include "record/proc.h"
#include "record/relay.h"
#include "record/sample_log.h"

#define DECODE_COMMAND                                                                         \
    "perf script -i - --no-inline --show-lost-events --show-switch-events --show-task-events " \
    "--show-mmap-events -F comm,pid,tid,time,period,event,ip,sym,symoff,dso"

/*
 * The cost of decoding is checked at intervals. If it exceeds this share of the CPU time that the
 * samples stand for, fewer samples are kept. The first samples are not counted, because perf loads
 * symbols while it decodes them.
 */
#define DECODING_SHARE 0.01
enum { FIRST_COSTED_SAMPLE = 200, COSTED_SAMPLES = 400, COST_STRIDE_LIMIT = 16 };

enum { READ_SIZE = 1 << 16, PIPE_SIZE = 1 << 20 };

/* Once the job has ended, the sampler stops waiting for perf after this long without output. */
enum { PATIENCE_MILLISECONDS = 60000 };

enum { WAIT_RECORDS, WAIT_DECODER, WAIT_TEXT };

typedef struct {
    uint64_t samples;
    double sampled_seconds, decoding_seconds;
} Cost;

struct Sampler {
    Pool *pool;
    SamplingPlan plan;
    Facts *facts;
    PerfRecord perf;
    Tool decoder;
    int to_decoder, from_decoder;
    Relay *relay;
    SampleLog *log;
    Cost cost; /* the totals at the last check of the cost */
    uint64_t cost_stride;
};

/* Keeps only the first problem, because it is the cause of any others. */
static void note_problem(Sampler *sampler, const char *problem)
{
    if (!sampler->facts->sampling_problem)
        sampler->facts->sampling_problem = problem;
}

static int start_decoder(Sampler *sampler)
{
    Pool *pool = sampler->pool;
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    bool has_pipes = !pipe2(input, O_CLOEXEC) && !pipe2(output, O_CLOEXEC);
    ToolPlan plan = {.input = input[0], .output = output[1], .is_isolated = true};
    Span rest =
        span_of(pool_printf(pool, DECODE_COMMAND "%s%s", sampler->perf.has_cpus ? ",cpu" : "",
                            sampler->plan.finds_source_lines ? ",srcline" : ""));
    for (Span word; (word = take_word(&rest)).length;)
        PUSH(pool, plan.words, span_copy(pool, word));
    int code = has_pipes ? tool_start(&sampler->decoder, pool, plan) : EMFILE;
    close_descriptor(&input[0]);
    close_descriptor(&output[1]);
    sampler->to_decoder = input[1];
    sampler->from_decoder = output[0];
    fcntl(sampler->to_decoder, F_SETPIPE_SZ, PIPE_SIZE);
    fcntl(sampler->to_decoder, F_SETFL, O_NONBLOCK);
    return code;
}

/* Both perf processes end when their pipes close. */
static void stop(Sampler *sampler)
{
    close_descriptor(&sampler->perf.lease);
    close_descriptor(&sampler->perf.records);
    close_descriptor(&sampler->to_decoder);
    close_descriptor(&sampler->from_decoder);
}

Sampler *sampler_start(Pool *pool, const JobFiles *files, pid_t job, SamplingPlan plan,
                       Facts *facts)
{
    Error error = {0};
    Sampler *sampler = NEW(pool, Sampler);
    *sampler = (Sampler){.pool = pool,
                         .plan = plan,
                         .facts = facts,
                         .to_decoder = -1,
                         .from_decoder = -1,
                         .relay = relay_new(pool),
                         .cost_stride = 1};
    if (!perf_record_start(&sampler->perf, pool, job, plan.hertz, &error)) {
        note_problem(sampler, pool_copy(pool, error.message));
        return NULL;
    }
    int code = start_decoder(sampler);
    int file = code ? -1 : job_files_create(files, pool, SAMPLES_ENDING, &error);
    if (file < 0) {
        note_problem(sampler,
                     code ? pool_printf(pool, "perf script cannot be run: %s.", strerror(code))
                          : pool_copy(pool, error.message));
        stop(sampler);
        sampler_finish(sampler);
        return NULL;
    }
    sampler->log = sample_log_new(pool, file, SAMPLE_LOG_LIMIT);
    sample_log_add(sampler->log, span_of(pool_printf(pool, "# hostname : %s\n", facts->host)));
    facts->sampler = sampler->perf.options;
    facts->sampling_hertz = plan.hertz;
    return sampler;
}

void sampler_descriptors(const Sampler *sampler, struct pollfd waits[SAMPLER_DESCRIPTORS])
{
    waits[WAIT_RECORDS] = (struct pollfd){
        .fd = relay_is_full(sampler->relay) ? -1 : sampler->perf.records, .events = POLLIN};
    waits[WAIT_DECODER] = (struct pollfd){
        .fd = relay_ready(sampler->relay).length ? sampler->to_decoder : -1, .events = POLLOUT};
    waits[WAIT_TEXT] = (struct pollfd){.fd = sampler->from_decoder, .events = POLLIN};
}

/* Reads what is available, and closes the descriptor at the end of the file. */
static Span read_some(int *descriptor, char buffer[READ_SIZE])
{
    ssize_t length = read(*descriptor, buffer, READ_SIZE);
    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR))
        close_descriptor(descriptor);
    return (Span){buffer, length > 0 ? (size_t)length : 0};
}

static void feed_decoder(Sampler *sampler)
{
    Span ready = relay_ready(sampler->relay);
    ssize_t written = write(sampler->to_decoder, ready.at, ready.length);
    if (written > 0) {
        relay_consume(sampler->relay, (size_t)written);
    } else if (errno == EPIPE) {
        close_descriptor(&sampler->to_decoder);
        close_descriptor(&sampler->perf.records);
    }
}

static void limit_cost(Sampler *sampler, RelayTotals totals)
{
    Cost before = sampler->cost;
    if (totals.kept < (before.samples ? before.samples + COSTED_SAMPLES : FIRST_COSTED_SAMPLE))
        return;
    Cost now = {.samples = totals.kept,
                .sampled_seconds = totals.sampled_seconds,
                .decoding_seconds = cpu_seconds_of(sampler->decoder.pid)};
    if (before.samples && sampler->cost_stride < COST_STRIDE_LIMIT &&
        now.decoding_seconds - before.decoding_seconds >
            DECODING_SHARE * (now.sampled_seconds - before.sampled_seconds))
        sampler->cost_stride *= 2;
    sampler->cost = now;
}

static void note_log_failure(Sampler *sampler, int code)
{
    if (code)
        note_problem(sampler, pool_printf(sampler->pool, "the samples could not be written: %s.",
                                          strerror(code)));
}

void sampler_advance(Sampler *sampler, const struct pollfd waits[SAMPLER_DESCRIPTORS])
{
    char buffer[READ_SIZE];
    if (waits[WAIT_RECORDS].revents)
        for (Span bytes; !relay_is_full(sampler->relay) && sampler->perf.records >= 0 &&
                         (bytes = read_some(&sampler->perf.records, buffer)).length;)
            relay_add(sampler->relay, bytes);
    if (relay_ready(sampler->relay).length && sampler->to_decoder >= 0)
        feed_decoder(sampler);
    if (sampler->perf.records < 0 && !relay_ready(sampler->relay).length)
        close_descriptor(&sampler->to_decoder);
    if (waits[WAIT_TEXT].revents)
        sample_log_add(sampler->log, read_some(&sampler->from_decoder, buffer));

    RelayTotals totals = relay_totals(sampler->relay);
    if (!sampler->plan.has_fixed_rate)
        limit_cost(sampler, totals);
    relay_set_stride(sampler->relay, sampler->cost_stride * sample_log_stride(sampler->log));
    sampler->facts->thinning = (double)totals.widest_stride;
    note_log_failure(sampler, sample_log_failure(sampler->log));
    if (sample_log_failure(sampler->log) || sampler->from_decoder < 0)
        stop(sampler);
}

void sampler_checkpoint(Sampler *sampler)
{
    sample_log_flush(sampler->log);
    sampler->facts->samples = (double)sample_log_count(sampler->log);
}

static void drain(Sampler *sampler)
{
    while (sampler->from_decoder >= 0) {
        struct pollfd waits[SAMPLER_DESCRIPTORS];
        sampler_descriptors(sampler, waits);
        if (poll(waits, SAMPLER_DESCRIPTORS, PATIENCE_MILLISECONDS) == 0) {
            note_problem(sampler, "perf hung after the job had ended.");
            return;
        }
        sampler_advance(sampler, waits);
    }
}

void sampler_finish(Sampler *sampler)
{
    Pool *pool = sampler->pool;
    close_descriptor(&sampler->perf.lease);
    drain(sampler);
    stop(sampler);
    Tool *tools[] = {&sampler->decoder, &sampler->perf.tool};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (!tools[i]->pid)
            continue;
        if (sampler->facts->sampling_problem)
            kill(tools[i]->pid, SIGKILL);
        ToolEnd end = tool_wait(tools[i], pool);
        if (!end.succeeded)
            note_problem(sampler,
                         pool_printf(pool, "perf stopped early: \"%s\".",
                                     end.error_output[0] ? end.error_output : "it was killed"));
    }
    if (sampler->log) {
        sampler_checkpoint(sampler);
        note_log_failure(sampler, sample_log_close(sampler->log));
    }
}
