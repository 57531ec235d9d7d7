#include "record/watch.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/word.h"
#include "record/proc.h"
#include "record/sleep_calls.h"

/* The pause between two polls of /proc grows with the job's age, and with the cost of a poll. */
#define SHORTEST_PAUSE 0.02
#define LONGEST_PAUSE 2.0
#define PAUSE_PER_AGE 0.004
#define PAUSE_PER_COST 200

/*
 * Most polls only ask where threads sleep. The whole process tree is surveyed each time the job's
 * age has grown by this share, and at least once in LONGEST_SURVEY_PAUSE seconds.
 */
#define SURVEY_GROWTH 0.1
#define LONGEST_SURVEY_PAUSE 10.0

/*
 * A thread that has ended stays in the list only if it was seen running or asleep for this share of
 * the job's age.
 */
#define KEPT_SHARE 0.01

/*
 * The job's wait for cores is reported only if the watched threads used this share of its CPU time.
 */
#define SEEN_SHARE 0.5

enum { THREAD_LIMIT = 1024 };

/*
 * Indexes into proc_stat_fields(). The same figure for the reaped children is one field later for
 * faults, and two fields later for ticks.
 */
enum { STAT_MINOR_FAULTS = 7, STAT_MAJOR_FAULTS = 9, STAT_USER_TICKS = 11, STAT_SYSTEM_TICKS = 12 };

typedef struct {
    ThreadFacts facts;
    bool is_alive;
} WatchedThread;

struct Watch {
    Pool *pool;
    pid_t root;
    /* This is opened at the start, because the file belongs to root once the process has ended. */
    int root_io;
    Interner texts;
    LIST(WatchedThread) threads;
    LIST(int) processes;             /* the processes that were alive at the last survey */
    double gone_running, gone_ready; /* of the threads that were dropped from the list */
    double peak_memory;              /* the peak of the sum over all processes */
    double last_look, last_survey;   /* in seconds since the job started */
};

Watch *watch_new(Pool *pool, pid_t root)
{
    Watch *watch = NEW(pool, Watch);
    *watch =
        (Watch){.pool = pool,
                .root = root,
                .root_io = open(pool_printf(pool, "/proc/%d/io", (int)root), O_RDONLY | O_CLOEXEC),
                .texts = {.pool = pool}};
    return watch;
}

/* Returns the thread's entry, and adds it if it is new. Returns NULL if the list is full. */
static WatchedThread *thread_with_id(Watch *watch, int pid, int tid)
{
    EACH (thread, watch->threads)
        if (thread->facts.tid == tid && thread->facts.pid == pid)
            return thread;
    if (watch->threads.count == THREAD_LIMIT)
        return NULL;
    PUSH(watch->pool, watch->threads,
         (WatchedThread){
             .facts = {
                 .pid = pid, .tid = tid, .running_seconds = MISSING, .ready_seconds = MISSING}});
    return &LAST(watch->threads);
}

static void survey_thread(Watch *watch, Pool *scratch, int pid, int tid)
{
    Span status = proc_read(scratch, "/proc/%d/task/%d/status", pid, tid);
    Span schedule = proc_read(scratch, "/proc/%d/task/%d/schedstat", pid, tid);
    WatchedThread *thread = status.length ? thread_with_id(watch, pid, tid) : NULL;
    if (!thread)
        return;
    ThreadFacts *facts = &thread->facts;
    thread->is_alive = true;
    facts->name = intern_string(&watch->texts, proc_value(status, "Name"));
    facts->cpus = intern_string(&watch->texts, proc_value(status, "Cpus_allowed_list"));
    if (proc_column(schedule, 0) > 0) { /* A kernel that keeps no such figures gives zeros. */
        facts->running_seconds = proc_column(schedule, 0) / 1e9;
        facts->ready_seconds = proc_column(schedule, 1) / 1e9;
    }
}

/* Surveys one process, and appends its children to the list of processes. */
static void survey_process(Watch *watch, Pool *scratch, int pid)
{
    Strings tids = path_list(scratch, pool_printf(scratch, "/proc/%d/task", pid), "*");
    EACH (tid, tids) {
        survey_thread(watch, scratch, pid, (int)known_or(parse_number(span_of(*tid)), 0));
        Span children = proc_read(scratch, "/proc/%d/task/%s/children", pid, *tid);
        for (Span child; is_digits(child = take_word(&children));)
            PUSH(watch->pool, watch->processes, (int)parse_number(child));
    }
}

static void drop_minor_threads(Watch *watch, double elapsed)
{
    size_t kept = 0;
    EACH (thread, watch->threads) {
        double seconds = known_or(thread->facts.running_seconds, 0);
        EACH (sleep, thread->facts.sleeps)
            seconds += sleep->seconds;
        if (thread->is_alive || seconds > KEPT_SHARE * elapsed) {
            watch->threads.items[kept++] = *thread;
            continue;
        }
        watch->gone_running += known_or(thread->facts.running_seconds, 0);
        watch->gone_ready += known_or(thread->facts.ready_seconds, 0);
        if (thread->facts.sleeps.items)
            pool_release(thread->facts.sleeps.items);
    }
    watch->threads.count = kept;
}

static void survey(Watch *watch, Pool *scratch)
{
    double memory = 0;
    EACH (thread, watch->threads)
        thread->is_alive = false;
    watch->processes.count = 0;
    PUSH(watch->pool, watch->processes, watch->root);
    for (size_t i = 0; i < watch->processes.count; i++) {
        int pid = watch->processes.items[i];
        survey_process(watch, scratch, pid);
        memory += known_or(proc_column(proc_read(scratch, "/proc/%d/statm", pid), 1), 0);
    }
    watch->peak_memory = fmax(watch->peak_memory, memory * (double)sysconf(_SC_PAGESIZE));
    drop_minor_threads(watch, watch->last_look);
}

static void note_sleep(Pool *pool, ThreadFacts *thread, SleepFacts found, double seconds)
{
    SleepFacts *same_place = NULL;
    EACH (sleep, thread->sleeps)
        if (same(sleep->call, found.call) && same(sleep->target, found.target))
            same_place = sleep;
    if (!same_place) {
        PUSH(pool, thread->sleeps, found);
        same_place = &LAST(thread->sleeps);
    }
    same_place->seconds += seconds;
    same_place->sightings++;
}

double watch_look(Watch *watch, double elapsed)
{
    Pool *scratch = pool_new();
    double since = elapsed - watch->last_look;
    watch->last_look = elapsed;
    if (elapsed - watch->last_survey >= fmin(SURVEY_GROWTH * elapsed, LONGEST_SURVEY_PAUSE)) {
        watch->last_survey = elapsed;
        survey(watch, scratch);
    }
    double cost = -cpu_seconds_of(0);
    EACH (thread, watch->threads) {
        if (!thread->is_alive)
            continue;
        SleepFacts found = sleep_of_thread(scratch, (int)thread->facts.pid, (int)thread->facts.tid);
        if (found.call)
            note_sleep(watch->pool, &thread->facts, found, since);
    }
    cost += cpu_seconds_of(0);
    pool_free(scratch);
    double pause = fmax(fmin(PAUSE_PER_AGE * elapsed, LONGEST_PAUSE), SHORTEST_PAUSE);
    return elapsed + fmax(pause, PAUSE_PER_COST * cost);
}

static void add_to(double *sum, double part)
{
    *sum = add_known(*sum, part);
}

/* A process's figures include those of the children that it has reaped. */
static void add_io(Usage *usage, Span io)
{
    add_to(&usage->read_bytes, proc_number(io, "rchar"));
    add_to(&usage->written_bytes, proc_number(io, "wchar"));
    add_to(&usage->read_calls, proc_number(io, "syscr"));
    add_to(&usage->write_calls, proc_number(io, "syscw"));
    add_to(&usage->storage_read_bytes, proc_number(io, "read_bytes"));
    add_to(&usage->storage_written_bytes, proc_number(io, "write_bytes"));
}

static void add_process(Usage *usage, Pool *scratch, int pid)
{
    Span stat = proc_stat_fields(scratch, pid);
    double hertz = (double)sysconf(_SC_CLK_TCK);
    double major = proc_column(stat, STAT_MAJOR_FAULTS) + proc_column(stat, STAT_MAJOR_FAULTS + 1);
    add_to(&usage->major_faults, major);
    add_to(&usage->page_faults,
           major + proc_column(stat, STAT_MINOR_FAULTS) + proc_column(stat, STAT_MINOR_FAULTS + 1));
    add_to(&usage->user_seconds,
           (proc_column(stat, STAT_USER_TICKS) + proc_column(stat, STAT_USER_TICKS + 2)) / hertz);
    add_to(&usage->system_seconds,
           (proc_column(stat, STAT_SYSTEM_TICKS) + proc_column(stat, STAT_SYSTEM_TICKS + 2)) /
               hertz);
    add_io(usage, proc_read(scratch, "/proc/%d/io", pid));
}

/*
 * Lists the threads, and sums their waits for a core. The polls miss some CPU time, such as that
 * after the last one, so the sum is scaled up to the job's whole CPU time.
 */
static void report_threads(const Watch *watch, Facts *facts)
{
    double running = watch->gone_running, ready = watch->gone_ready;
    double cpu = facts->usage.user_seconds + facts->usage.system_seconds;
    facts->threads.count = 0;
    EACH (thread, watch->threads) {
        PUSH(watch->pool, facts->threads, thread->facts);
        running += known_or(thread->facts.running_seconds, 0);
        ready += known_or(thread->facts.ready_seconds, 0);
    }
    if (running > SEEN_SHARE * cpu)
        facts->usage.ready_seconds = ready * fmax(cpu / running, 1);
}

void watch_report(Watch *watch, Facts *facts)
{
    Pool *scratch = pool_new();
    survey(watch, scratch);
    facts->usage = usage_new();
    facts->usage.memory_bytes = watch->peak_memory;
    EACH (pid, watch->processes)
        add_process(&facts->usage, scratch, *pid);
    report_threads(watch, facts);
    pool_free(scratch);
}

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int watch_reap(Watch *watch, Facts *facts)
{
    Pool *scratch = pool_new();
    Usage *usage = &facts->usage;
    survey_thread(watch, scratch, watch->root, watch->root);
    *usage = usage_new();
    add_io(usage, proc_reread(scratch, watch->root_io));
    close_descriptor(&watch->root_io);
    pool_free(scratch);

    int status = 0;
    struct rusage sums = {0};
    wait4(watch->root, &status, 0, &sums);
    usage->user_seconds = seconds_in(sums.ru_utime);
    usage->system_seconds = seconds_in(sums.ru_stime);
    usage->page_faults = (double)(sums.ru_minflt + sums.ru_majflt);
    usage->major_faults = (double)sums.ru_majflt;
    usage->sleeps = (double)sums.ru_nvcsw;
    usage->preemptions = (double)sums.ru_nivcsw;
    /* The kernel reports only the peak of the largest single process. */
    usage->memory_bytes = fmax(watch->peak_memory, (double)sums.ru_maxrss * 1024);
    report_threads(watch, facts);
    return status;
}
