#include "ingest/maqao/sites.h"

typedef LIST(Site *) Sites;

static int by_name(const char *a, const char *b)
{
    return strverscmp(a ? a : "", b ? b : "");
}

static int by_place(const void *left, const void *right)
{
    const Site *a = *(Site *const *)left, *b = *(Site *const *)right;
    int order = COMPARE(known_or(a->rank, -1), known_or(b->rank, -1));
    order = order ? order : by_name(a->node, b->node);
    order = order ? order : by_name(a->process, b->process);
    return order ? order : by_name(a->thread, b->thread);
}

static Sites find_threads(Profile *profile)
{
    size_t count = profile->sites.count;
    for (size_t i = 0; i < count; i++) {
        const Site *site = profile->sites.items[i];
        if (site->thread)
            profile_site(profile, site->node, site->process, NULL)->has_parts = true;
        if (site->process)
            profile_site(profile, site->node, NULL, NULL)->has_parts = true;
    }
    Sites threads = {0};
    EACH (site, profile->sites)
        if ((*site)->node && !(*site)->has_parts)
            PUSH(profile->pool, threads, *site);
    SORT(threads, by_place);
    return threads;
}

static double number_in(const char *name)
{
    return name ? parse_number(span_of(name)) : MISSING;
}

static void write_shares(Profile *profile, const char *scope, const Site *site)
{
    for (size_t i = 0; site->percents && i < profile->categories.count; i++)
        if (site->percents[i] > 0 || same(scope, "run"))
            writer_put(profile->reading->writer, "category_share(scope, place, category, percent)",
                       VALUES(TEXT(scope), NUMBER(site->id), TEXT(profile->categories.items[i]),
                              NUMBER(site->percents[i])));
}

static void write_process(Profile *profile, Site *process, const Site *first, int64_t id)
{
    Writer *writer = profile->reading->writer;
    Site *node = profile_site(profile, first->node, NULL, NULL);
    int64_t node_id = first->node[0] ? writer_node(writer, first->node) : 0;
    double pid = number_in(first->process);
    writer_put(writer, "process(id, node, rank, pid)",
               VALUES(NUMBER(id), ID_OR_NULL(node_id), NUMBER(first->rank),
                      NUMBER(pid == first->rank ? MISSING : pid)));
    if (node->has_parts && !node->id && node_id) {
        node->id = node_id;
        write_shares(profile, "node", node);
    }
    process->id = id;
    if (process->has_parts)
        write_shares(profile, "process", process);
}

static void write_thread(Profile *profile, const Site *thread, int64_t process, bool is_main)
{
    double tid = number_in(thread->thread);
    writer_put(profile->reading->writer,
               "thread(id, process, tid, name, is_main, seconds, weight, samples)",
               VALUES(NUMBER(thread->id), NUMBER(process), NUMBER(tid),
                      TEXT(known(tid) ? NULL : thread->thread), NUMBER(is_main),
                      NUMBER(thread->seconds), NUMBER(thread->weight), NUMBER(thread->samples)));
    write_shares(profile, "thread", thread);
}

/* A thread whose time is not given counts as much as an average one. */
static void complete_weights(Sites threads)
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

ThreadSeconds sites_write(Profile *profile)
{
    Sites threads = find_threads(profile);
    ThreadSeconds seconds = {(double)threads.count, MISSING, MISSING};
    int64_t processes = 0;
    complete_weights(threads);
    for (size_t i = 0; i < threads.count; i++) {
        Site *thread = threads.items[i];
        Site *process = profile_site(profile, thread->node, thread->process, NULL);
        const Site *main =
            profile_find_site(profile, thread->node, thread->process, thread->process);
        bool is_first = !process->id;
        if (is_first)
            write_process(profile, process, thread, ++processes);
        int64_t process_id = process->id;
        thread->id = (int64_t)i + 1;
        write_thread(profile, thread, process_id, main ? thread == main : is_first);
        seconds.longest = fmax(seconds.longest, thread->seconds);
        seconds.sum = add_known(seconds.sum, thread->seconds);
    }
    const Site *run = profile_site(profile, NULL, NULL, NULL);
    write_shares(profile, "run", run);
    if (!known(seconds.longest)) {
        seconds.longest = known_or(run->seconds, profile_number(profile, "profiled_time"));
        writer_measure(profile->reading->writer, "profiled_seconds", seconds.longest);
    }
    return seconds;
}
