#include "record/switch_log.h"

/*
 * This equals the spacing in store/write/samples/occupancy.c, so that both use the same instants.
 */
#define FIRST_SPACING (1.0 / 8192)

/*
 * Thread ids that differ by a multiple of this share a slot. When another thread takes over a slot,
 * the state and counts that were not yet written are lost.
 */
enum { THREAD_SLOTS = 1 << 14 };

typedef struct {
    SwitchKind kind;
    double cpu;
} ThreadState;

typedef struct {
    double tid;                 /* 0 for a free slot */
    ThreadState state, written; /* the true state, and the last one written to the file */
    double since;               /* the time of its last switch */
    double sleeps, preemptions; /* the counts that are not yet written */
    bool has_lines;
} LoggedThread;

struct SwitchLog {
    LoggedThread *threads;
    double spacing; /* the seconds between instants; 0 while every switch is kept */
    size_t count;
    size_t thinned_count; /* `count` and `latest` when the spacing was last changed */
    double thinned_time, latest;
};

SwitchLog *switch_log_new(Pool *pool)
{
    SwitchLog *log = NEW(pool, SwitchLog);
    *log = (SwitchLog){.threads = NEW_ARRAY(pool, LoggedThread, THREAD_SLOTS),
                       .thinned_time = MISSING};
    return log;
}

static LoggedThread *slot_of(const SwitchLog *log, const SampleLine *line)
{
    return &log->threads[(size_t)line->tid % THREAD_SLOTS];
}

static void write_state(SwitchLog *log, const SampleLine *line, double time, bool is_summary,
                        Text *out)
{
    static const char *const words[] = {
        [SWITCH_IN] = "IN", [SWITCH_PREEMPTED] = "OUT preempt", [SWITCH_TO_SLEEP] = "OUT"};
    LoggedThread *thread = slot_of(log, line);
    text_printf(out, "%.*s %.0f/%.0f ", (int)line->command.length, line->command.at, line->pid,
                line->tid);
    if (known(thread->state.cpu))
        text_printf(out, "[%03.0f] ", thread->state.cpu);
    text_printf(out, "%.6f: PERF_RECORD_SWITCH %s", time, words[thread->state.kind]);
    if (is_summary)
        text_printf(out, " after %.0f %.0f", thread->sleeps, thread->preemptions);
    text_add(out, "\n");
    thread->written = thread->state;
    thread->has_lines = true;
    thread->sleeps = thread->preemptions = 0;
    log->count++;
}

static bool is_written(const LoggedThread *thread)
{
    return thread->state.kind == thread->written.kind &&
           (thread->state.kind == SWITCH_TO_SLEEP || !known(thread->state.cpu) ||
            thread->state.cpu == thread->written.cpu);
}

void switch_log_catch_up(SwitchLog *log, const SampleLine *line, Text *out)
{
    const LoggedThread *thread = slot_of(log, line);
    if (!log->spacing || thread->tid != line->tid || is_written(thread))
        return;
    /* The line is dated a microsecond early, so that rounding cannot put it after its instant. */
    double instant = ceil(thread->since / log->spacing) * log->spacing;
    if (instant <= line->time)
        write_state(log, line, instant - 1e-6, true, out);
}

void switch_log_add(SwitchLog *log, const SampleLine *line, SwitchKind kind, Text *out)
{
    LoggedThread *thread = slot_of(log, line);
    switch_log_catch_up(log, line, out);
    bool is_new = thread->tid != line->tid;
    if (is_new)
        *thread = (LoggedThread){.tid = line->tid};
    thread->state = (ThreadState){.kind = kind, .cpu = line->cpu};
    thread->since = log->latest = line->time;
    thread->sleeps += kind == SWITCH_TO_SLEEP;
    thread->preemptions += kind == SWITCH_PREEMPTED;
    log->thinned_time = known_or(log->thinned_time, line->time);
    if (!log->spacing) {
        write_state(log, line, line->time, false, out);
    } else if (is_new) {
        /* A thread that starts and ends between two instants leaves no line at all. */
        thread->written.kind = SWITCH_TO_SLEEP;
    }
}

/* A thread that has exited is written as asleep, because no time is counted after that. */
void switch_log_end_thread(SwitchLog *log, const SampleLine *line, Text *out)
{
    LoggedThread *thread = slot_of(log, line);
    if (thread->tid != line->tid)
        return;
    switch_log_catch_up(log, line, out);
    thread->state.kind = SWITCH_TO_SLEEP;
    bool is_short_lived = !thread->has_lines;
    if (!is_short_lived)
        write_state(log, line, line->time, true, out);
    thread->tid = 0;
}

/*
 * Widens the spacing of the instants. It is at least doubled, and must be at least twice the mean
 * interval between the recent lines, or the log would hardly shrink.
 */
void switch_log_thin(SwitchLog *log)
{
    double interval =
        ratio(log->latest - log->thinned_time, (double)(log->count - log->thinned_count));
    log->spacing = log->spacing ? 2 * log->spacing : FIRST_SPACING;
    while (log->spacing < 2 * interval)
        log->spacing *= 2;
    log->thinned_count = log->count;
    log->thinned_time = log->latest;
}

size_t switch_log_count(const SwitchLog *log)
{
    return log->count;
}
