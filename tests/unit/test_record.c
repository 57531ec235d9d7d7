/* Thinning keeps a recording small, and its times true. */
#include "tests/unit/support.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/wait.h>

#include "base/child.h"
#include "base/cpu_set.h"
#include "base/path.h"
#include "record/counters.h"
#include "record/relay.h"
#include "record/sample_log.h"

enum { PERIOD = 1000000 };

typedef struct {
    struct perf_event_header header;
    uint64_t ip;
    uint32_t pid, tid;
    uint64_t time, period;
} RawSample;

static Span bytes_of(const void *record, size_t size)
{
    return (Span){record, size};
}

static Relay *described_relay(Pool *pool)
{
    const struct {
        struct perf_event_header header;
        struct perf_event_attr attributes;
    } event = {.header = {.type = 64, .size = sizeof event},
               .attributes.sample_type =
                   PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_PERIOD};
    Relay *relay = relay_new(pool);
    relay_add(relay, bytes_of("PERFILE2\20\0\0\0\0\0\0", 16));
    relay_add(relay, bytes_of(&event, sizeof event));
    relay_consume(relay, relay_ready(relay).length);
    return relay;
}

/* Two threads take turns, which a single counter would thin to one of them. */
static void relay_keeps_each_threads_weight(void **state)
{
    Relay *relay = described_relay(((Fixture *)*state)->pool);
    relay_set_stride(relay, 4);
    for (uint32_t i = 0; i < 800; i++) {
        RawSample sample = {.header = {.type = PERF_RECORD_SAMPLE, .size = sizeof sample},
                            .tid = 7 + i % 2,
                            .period = PERIOD};
        size_t cut = i % sizeof sample;
        relay_add(relay, bytes_of(&sample, cut));
        relay_add(relay, bytes_of((const char *)&sample + cut, sizeof sample - cut));
    }
    double weights[2] = {0};
    Span ready = relay_ready(relay);
    assert_int_equal(ready.length, 200 * sizeof(RawSample));
    for (RawSample sample; ready.length; ready = span_after(ready, sizeof sample)) {
        memcpy(&sample, ready.at, sizeof sample);
        weights[sample.tid == 8] += (double)sample.period;
    }
    assert_near(weights[0], 400.0 * PERIOD);
    assert_near(weights[1], 400.0 * PERIOD);
}

static void add_switch(Text *text, double time, const char *change)
{
    text_printf(text, "app 7/7 [001] %.6f: PERF_RECORD_SWITCH %s\n", time, change);
}

static double scattered(uint32_t *seed, double mean)
{
    *seed = *seed * 1664525 + 1013904223;
    return mean * (0.5 + (*seed >> 8) / 16777216.0);
}

/* In each step the thread runs for 2 ms, waits for a core for 1 ms, and sleeps for 5 ms. */
static double simulate(SampleLog *log, Text *text, size_t steps)
{
    double time = 100;
    uint32_t seed = 1;
    for (size_t step = 0; step < steps; step++) {
        uint64_t stride = sample_log_stride(log);
        add_switch(text, time, "IN");
        if (step % stride == 0)
            text_printf(text, "app 7/7 [001] %.6f: %.0f cpu-clock:u:\n\t1000 f%u+0x1 (/app)\n\n",
                        time + 1e-6, 2.0 * PERIOD * (double)stride, seed >> 26);
        add_switch(text, time += scattered(&seed, 1e-3), "OUT preempt");
        add_switch(text, time += scattered(&seed, 1e-3), "IN");
        add_switch(text, time += scattered(&seed, 1e-3), "OUT");
        time += scattered(&seed, 5e-3);
        sample_log_add(log, text_span(text));
        text_clear(text);
    }
    add_switch(text, time, "IN");
    text_printf(text, "app 7/7 [001] %.6f: PERF_RECORD_EXIT(7:7):(1:1)\n", time);
    sample_log_add(log, text_span(text));
    return time - 100;
}

static void assert_thread_has(const Fixture *fixture, const char *column, double expected,
                              double share)
{
    double found = store_number(
        fixture->store, pool_printf(fixture->pool, "SELECT %s FROM thread", column), NO_VALUES);
    if (!(fabs(found - expected) <= share * expected))
        fail_msg("%s is %g, and not %g", column, found, expected);
}

static void long_job_stays_small_and_keeps_its_times(void **state)
{
    enum { STEPS = 150000, LIMIT = 1500000 }; /* Unthinned, it would take about 3 MB. */
    Fixture *fixture = *state;
    const char *path = path_join(fixture->pool, fixture->folder, "long.gz");
    SampleLog *log =
        sample_log_new(fixture->pool, open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), LIMIT);
    Text text = text_new(fixture->pool);
    double elapsed = simulate(log, &text, STEPS);
    assert_int_equal(sample_log_close(log), 0);
    assert_true(sample_log_stride(log) > 1);
    assert_in_range(read_file(fixture, path).length, 1, LIMIT / 2);

    assert_int_equal(ingest_path(fixture, path)->warnings.count, 0);
    assert_thread_has(fixture, "last_seconds", elapsed, 1e-6);
    assert_thread_has(fixture, "sleeps", STEPS, 0);
    assert_thread_has(fixture, "preemptions", STEPS, 0);
    assert_thread_has(fixture, "seconds", STEPS * 2e-3, 0.01);
    assert_thread_has(fixture, "running_seconds", STEPS * 2e-3, 0.05);
    assert_thread_has(fixture, "ready_seconds", STEPS * 1e-3, 0.08);
    assert_thread_has(fixture, "asleep_seconds", STEPS * 5e-3, 0.03);
}

/* Software events stand in for the hardware's, which a virtual machine lacks. */
static void counts_events_of_a_jobs_children(void **state)
{
    static const CountedEvent events[] = {
        {.name = "none", .type = PERF_TYPE_SOFTWARE, .config = UINT32_MAX},
        {.name = "page-faults:u", .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_PAGE_FAULTS},
        {NULL}};
    const char *words[] = {"sh", "-c", "for i in 1 2 3 4 5 6 7 8 9 10; do env true; done"};
    Pool *pool = ((Fixture *)*state)->pool;
    if (sampling_refusal(false))
        skip();
    HeldJob job;
    sigset_t none;
    sigemptyset(&none);
    assert_int_equal(
        job_hold(&job, pool, (Strings){.items = words, .count = COUNT_OF(words)}, &none), 0);
    OpenCounters counters = counters_open(pool, job.pid, events);
    assert_int_equal(job_release(&job), 0);
    waitpid(job.pid, NULL, 0);
    Facts facts = facts_new();
    counters_read(pool, counters, &facts);
    counters_close(counters);
    assert_int_equal(facts.counters.count, 1);
    assert_true(facts.counters.items[0].count > 400);
    assert_near(facts.counters.items[0].running_percent, 100);
}

static void counts_cpus_in_lists(void **state)
{
    (void)state;
    assert_near(cpu_list_count("0-3,8,2-4"), 6);
    assert_near(cpu_list_count("5-2,x,0-99999999"), MISSING);
    assert_near(cpu_list_count(NULL), MISSING);
}

TESTS(TEST(relay_keeps_each_threads_weight), TEST(long_job_stays_small_and_keeps_its_times),
      TEST(counts_events_of_a_jobs_children), TEST(counts_cpus_in_lists))
