#include "ingest/maqao/scopes.h"

#include "store/write/locations.h"

typedef LIST(Scope *) Scopes;

static int by_name(const char *a, const char *b)
{
    return strverscmp(a ? a : "", b ? b : "");
}

static int by_place(const void *left, const void *right)
{
    const Scope *a = *(Scope *const *)left, *b = *(Scope *const *)right;
    int order = COMPARE(known_or(a->rank, -1), known_or(b->rank, -1));
    order = order ? order : by_name(a->node, b->node);
    order = order ? order : by_name(a->process, b->process);
    return order ? order : by_name(a->thread, b->thread);
}

static Scopes find_threads(Profile *profile)
{
    size_t count = profile->scopes.count;
    for (size_t i = 0; i < count; i++) {
        const Scope *scope = profile->scopes.items[i];
        if (scope->thread)
            profile_scope(profile, scope->node, scope->process, NULL)->has_parts = true;
        if (scope->process)
            profile_scope(profile, scope->node, NULL, NULL)->has_parts = true;
    }
    Scopes threads = {0};
    EACH (scope, profile->scopes)
        if ((*scope)->node && !(*scope)->has_parts)
            PUSH(profile->pool, threads, *scope);
    SORT(threads, by_place);
    return threads;
}

static Scope *process_of(Profile *profile, const Scope *thread)
{
    return profile_scope(profile, thread->node, thread->process, NULL);
}

static bool calls_mpi(const Profile *profile, const Scope *thread)
{
    for (size_t i = 0; thread->percents && i < profile->categories.count; i++)
        if (same(profile->categories.items[i], category_name(CATEGORY_MPI)))
            return thread->percents[i] > 0;
    return false;
}

/* Whether no thread has a rank, though at least half of several processes spent time in MPI. */
static bool lacks_ranks(Profile *profile, Scopes threads)
{
    size_t processes = 0, callers = 0;
    const Scope *last = NULL, *last_caller = NULL;
    EACH (thread, threads) {
        const Scope *process = process_of(profile, *thread);
        if (known((*thread)->rank) || !(*thread)->process)
            return false;
        processes += process != last;
        last = process;
        if (calls_mpi(profile, *thread) && process != last_caller) {
            callers++;
            last_caller = process;
        }
    }
    return processes > 1 && 2 * callers >= processes;
}

/*
 * Imbalance cannot be analysed without ranks. So they are assumed to follow the order of nodes and
 * process ids, in which launchers mostly start them.
 */
static void assume_ranks(Profile *profile, Scopes threads)
{
    double rank = -1;
    const Scope *last = NULL;
    EACH (thread, threads) {
        rank += process_of(profile, *thread) != last;
        last = process_of(profile, *thread);
        (*thread)->rank = rank;
    }
    writer_flag(profile->reading->writer, MEASURE_RANKS_ARE_ASSUMED);
    profile_set(profile, "shown ranks",
                "Not recorded: counted in the order of nodes and process ids");
}

static double number_in(const char *name)
{
    return name ? parse_number(span_of(name)) : MISSING;
}

static void write_shares(Profile *profile, const char *level, const Scope *scope)
{
    for (size_t i = 0; scope->percents && i < profile->categories.count; i++)
        if (scope->percents[i] > 0 || same(level, "run"))
            writer_put(profile->reading->writer, "category_share(scope, place, category, percent)",
                       VALUES(TEXT(level), NUMBER(scope->id), TEXT(profile->categories.items[i]),
                              NUMBER(scope->percents[i])));
}

static void write_process(Profile *profile, Scope *process, const Scope *first, int64_t id)
{
    Writer *writer = profile->reading->writer;
    Scope *node = profile_scope(profile, first->node, NULL, NULL);
    int64_t node_id = first->node[0] ? writer_node(writer, first->node) : 0;
    double pid = number_in(first->process);
    ProcessRow row = process_row(id, first->rank);
    row.host = node_id ? first->node : NULL;
    row.pid = pid == first->rank ? MISSING : pid;
    writer_process(writer, row);
    if (node->has_parts && !node->id && node_id) {
        node->id = node_id;
        write_shares(profile, "node", node);
    }
    process->id = id;
    if (process->has_parts)
        write_shares(profile, "process", process);
}

static void write_thread(Profile *profile, const Scope *thread, int64_t process, bool is_main)
{
    double tid = number_in(thread->thread);
    ThreadRow row = thread_row(thread->id, process, tid);
    row.name = known(tid) ? NULL : thread->thread;
    row.is_main = is_main;
    row.seconds = thread->seconds;
    row.weight = thread->weight;
    row.samples = thread->samples;
    writer_thread(profile->reading->writer, row);
    write_shares(profile, "thread", thread);
}

/* A thread whose time is not given counts as much as an average one. */
static void complete_weights(Scopes threads)
{
    double sum = 0, count = 0;
    EACH (thread, threads) {
        (*thread)->weight = known_or((*thread)->weight, (*thread)->seconds);
        sum += known_or((*thread)->weight, 0);
        count += known((*thread)->weight);
    }
    EACH (thread, threads)
        (*thread)->weight = known_or((*thread)->weight, known_or(ratio(sum, count), 1));
}

/*
 * Derives the run's time from a table of functions alone, from their seconds and their percentages.
 */
static double implied_seconds(const Codes *functions)
{
    double seconds = MISSING, with_share = 0, percent = 0;
    EACH (function, functions->all) {
        Times times = (*function)->times;
        seconds = add_known(seconds, times.seconds);
        if (times.seconds > 0 && times.percent > 0) {
            with_share += times.seconds;
            percent += times.percent;
        }
    }
    return known_or(100 * ratio(with_share, percent), seconds > 0 ? seconds : MISSING);
}

ThreadSeconds scopes_write(Profile *profile)
{
    Scopes threads = find_threads(profile);
    ThreadSeconds seconds = {(double)threads.count, MISSING, MISSING};
    int64_t processes = 0;
    complete_weights(threads);
    if (lacks_ranks(profile, threads))
        assume_ranks(profile, threads);
    for (size_t i = 0; i < threads.count; i++) {
        Scope *thread = threads.items[i];
        Scope *process = process_of(profile, thread);
        const Scope *leader =
            profile_find_scope(profile, thread->node, thread->process, thread->process);
        bool is_first = !process->id;
        if (is_first)
            write_process(profile, process, thread, ++processes);
        int64_t process_id = process->id;
        thread->id = (int64_t)i + 1;
        write_thread(profile, thread, process_id, leader ? thread == leader : is_first);
        seconds.longest = fmax(seconds.longest, thread->seconds);
        seconds.sum = add_known(seconds.sum, thread->seconds);
    }
    const Scope *run = profile_scope(profile, NULL, NULL, NULL);
    write_shares(profile, "run", run);
    if (!known(seconds.longest)) {
        seconds.longest = known_or(run->seconds, profile_number(profile, "profiled_time"));
        seconds.longest = known_or(seconds.longest, implied_seconds(&profile->functions));
        writer_measure(profile->reading->writer, MEASURE_PROFILED_SECONDS, seconds.longest);
    }
    return seconds;
}
