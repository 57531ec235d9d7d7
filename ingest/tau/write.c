/* Hands a TauProfile to the writer of timers. */
#include "ingest/tau/threads.h"
#include "ingest/tau/tree.h"

#define MICROSECOND 1e-6
#define ROUNDING 1e-9 /* of a timer's value: all that its call paths may leave through printing */
#define IDLE_NAME "[between parallel regions]"

typedef struct {
    TauProfile *profile;
    Pool *pool;
    TauTree tree;
    TimedProfile timed;
    size_t time_metric;
    LIST(size_t) counter_metrics;
    const size_t *places; /* by the profile's thread: its place in `timed`, or NOT_FOUND */
    size_t *first_cells;  /* by timer, and one past the last */

    /* The root timer of an OpenMP worker runs while that idles, which gets a path of its own. */
    size_t root_path, idle_path;
    bool *is_openmp_worker; /* by place */
} Tau;

static bool is_clock(const char *metric)
{
    return matches_any(metric, "*TIME*|PAPI_*_USEC");
}

/* Elapsed time if there is any, else CPU time. */
static size_t find_time_metric(const TauProfile *profile)
{
    static const char *const choices[] = {"TIME", "*WALL*|*OF_DAY|*TIMERS|*GET_TIME|*WTIME",
                                          "*TIME*"};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++)
        for (size_t i = 0; i < profile->metrics.keys.count; i++)
            if (matches_any(profile->metrics.keys.items[i].at, choices[choice]))
                return i;
    return NOT_FOUND;
}

static int by_timer(const void *left, const void *right)
{
    const TauCell *a = left, *b = right;
    int order = COMPARE(a->timer, b->timer);
    order = order ? order : COMPARE(a->thread, b->thread);
    order = order ? order : COMPARE(a->metric, b->metric);
    return order ? order : COMPARE(a->exclusive, b->exclusive);
}

/* Drops the cells of earlier snapshots, and sorts the rest by timer. */
static void index_cells(Tau *tau)
{
    TauProfile *profile = tau->profile;
    size_t kept = 0;
    for (size_t i = 0; i < profile->cells.count; i++)
        if (i >= profile->threads.items[profile->cells.items[i].thread].first_cell)
            profile->cells.items[kept++] = profile->cells.items[i];
    profile->cells.count = kept;
    SORT(profile->cells, by_timer);
    tau->first_cells = NEW_ARRAY(tau->pool, size_t, profile->timers.count + 1);
    EACH (cell, profile->cells)
        tau->first_cells[cell->timer + 1]++;
    for (size_t timer = 0; timer < profile->timers.count; timer++)
        tau->first_cells[timer + 1] += tau->first_cells[timer];
}

/* The path of a cell that holds the time of a flat timer; else NULL. */
static const TauPath *flat_path(const Tau *tau, const TauCell *cell)
{
    size_t path = tau->tree.flat_paths[cell->timer];
    if (path == NO_PATH || cell->metric != tau->time_metric ||
        tau->tree.paths.items[path].path.is_sample)
        return NULL;
    return &tau->tree.paths.items[path];
}

static void choose_threads(Tau *tau)
{
    const TauProfile *profile = tau->profile;
    double *seconds = NEW_ARRAY(tau->pool, double, profile->threads.count);
    for (size_t i = 0; i < profile->threads.count; i++)
        seconds[i] = MISSING;
    EACH (cell, profile->cells)
        if (flat_path(tau, cell) && cell->inclusive >= 0 && cell->inclusive < AMOUNT_LIMIT)
            seconds[cell->thread] = fmax(seconds[cell->thread], cell->inclusive * MICROSECOND);
    tau->places = tau_choose_threads(profile, seconds, &tau->timed);
}

static void list_paths(Tau *tau)
{
    double *inclusive = NEW_ARRAY(tau->pool, double, tau->tree.paths.count + 1);
    tau->is_openmp_worker = NEW_ARRAY(tau->pool, bool, tau->timed.threads.count);
    EACH (cell, tau->profile->cells) {
        const TauPath *path = flat_path(tau, cell);
        size_t place = tau->places[cell->thread];
        if (!path || place == NOT_FOUND)
            continue;
        tau->is_openmp_worker[place] |=
            path->is_openmp && cell->calls > 0 && tau->timed.threads.items[place].number > 0;
        if (path->path.frame.type == CODE_TYPE_PROGRAM && path->path.parent == NO_PATH &&
            tau->root_path == NO_PATH)
            tau->root_path = tau->tree.flat_paths[cell->timer];
        inclusive[path - tau->tree.paths.items] += cell->inclusive * MICROSECOND;
    }
    EACH (path, tau->tree.paths)
        PUSH(tau->pool, tau->timed.paths, path->path);
    if (tau->root_path != NO_PATH) {
        tau->idle_path = tau->timed.paths.count;
        PUSH(tau->pool, tau->timed.paths,
             (TimedPath){.parent = tau->tree.has_callers ? tau->root_path : NO_PATH,
                         .frame = {.symbol = span_of(IDLE_NAME),
                                   .type = CODE_TYPE_REGION,
                                   .category = category_name(CATEGORY_OMP)}});
    }
    if (!tau->tree.has_samples && (tau->tree.lacks_callers || !tau->tree.has_callers))
        tau->timed.inclusive_seconds = inclusive;
}

static void add_terms(const Tau *tau, const TauPath *path, size_t figure, double *row)
{
    size_t metric = figure < FIGURE_FIRST_COUNTER
                        ? tau->time_metric
                        : tau->counter_metrics.items[figure - FIGURE_FIRST_COUNTER];
    double scale = figure == FIGURE_SECONDS ? MICROSECOND : 1;
    memset(row, 0, tau->timed.threads.count * sizeof *row);
    EACH (term, path->terms)
        for (size_t i = tau->first_cells[term->timer]; i < tau->first_cells[term->timer + 1]; i++) {
            const TauCell *cell = &tau->profile->cells.items[i];
            size_t place = tau->places[cell->thread];
            if (place == NOT_FOUND || cell->metric != metric)
                continue;
            double value = figure == FIGURE_VISITS ? cell->calls : scale * cell->exclusive;
            row[place] += term->sign * value;
            row[place] = fabs(row[place]) < ROUNDING * value ? 0 : row[place];
        }
}

/*
 * TAU sizes messages by kind, and not by call or call path. They are a path's if that made as many
 * calls as there were messages, in every thread.
 */
static bool read_bytes(const Tau *tau, const TauPath *path, double *row)
{
    size_t threads = tau->timed.threads.count;
    double *calls = NEW_ARRAY(tau->pool, double, threads);
    add_terms(tau, path, FIGURE_VISITS, calls);
    memset(row, 0, threads * sizeof *row);
    EACH (messages, tau->profile->messages) {
        size_t place = tau->places[messages->thread];
        if (place != NOT_FOUND && span_is(path->path.frame.symbol, messages->call) &&
            calls[place] == messages->count) {
            row[place] = messages->bytes;
            calls[place] = 0;
        }
    }
    bool is_known = true;
    for (size_t i = 0; i < threads; i++)
        is_known &= !(calls[i] > 0);
    pool_release(calls);
    return is_known;
}

static bool read_row(void *context, size_t path, size_t figure, double *row)
{
    const Tau *tau = context;
    const TauPath *own = &tau->tree.paths.items[path == tau->idle_path ? tau->root_path : path];
    if (figure == FIGURE_BYTES)
        return read_bytes(tau, own, row);
    if (own->path.is_sample && figure >= FIGURE_FIRST_COUNTER)
        return false;
    add_terms(tau, own, figure, row);
    if (path == tau->idle_path || path == tau->root_path)
        for (size_t i = 0; i < tau->timed.threads.count; i++)
            row[i] = tau->is_openmp_worker[i] == (path == tau->idle_path) ? row[i] : 0;
    return true;
}

static void list_counters(Tau *tau)
{
    for (size_t i = 0; i < tau->profile->metrics.keys.count; i++) {
        const char *metric = tau->profile->metrics.keys.items[i].at;
        if (i != tau->time_metric && !is_clock(metric)) {
            PUSH(tau->pool, tau->counter_metrics, i);
            PUSH(tau->pool, tau->timed.counters, metric);
        }
    }
}

/* Each metric has a file for each thread, so one can be lost without the others. */
static void warn_of_missing_metrics(const Tau *tau)
{
    const TauProfile *profile = tau->profile;
    size_t metrics = profile->metrics.keys.count;
    bool *has = NEW_ARRAY(tau->pool, bool, profile->threads.count *metrics);
    EACH (cell, profile->cells)
        has[cell->thread * metrics + cell->metric] = true;
    for (size_t thread = 0; thread < profile->threads.count; thread++) {
        const bool *own = &has[thread * metrics];
        size_t lacking = 0;
        while (lacking < metrics && own[lacking])
            lacking++;
        bool is_left_out = own[tau->time_metric] && tau->places[thread] == NOT_FOUND;
        if (lacking == metrics || is_left_out || !memchr(own, true, metrics))
            continue;
        TauPlace place = profile->threads.items[thread].place;
        writer_incomplete(profile->reading->writer, INCOMPLETE_DAMAGED,
                          "%s lacks %s for thread %lld of rank %lld, so its totals are too low. "
                          "Copy the whole folder again.",
                          profile->reading->bundle->path, profile->metrics.keys.items[lacking].at,
                          (long long)place.thread, (long long)place.node);
        return;
    }
}

static void remark(const Tau *tau)
{
    Writer *writer = tau->profile->reading->writer;
    size_t throttled = 0;
    EACH (timer, tau->profile->timers)
        throttled += span_ends(timer->name, "[THROTTLED]") && !span_find(timer->name, " => ");
    if (throttled)
        writer_warn(writer, "throttled",
                    "TAU switched off %zu of its timers, whose calls were many and short. From "
                    "then on their time counts for their callers.",
                    throttled);
    if (tau->tree.lacks_callers && !tau->tree.has_samples)
        writer_warn(writer, "short-call-paths",
                    "TAU kept only the last callers of each call path, so some paths do not start "
                    "at the main program. Set TAU_CALLPATH_DEPTH=100 for whole ones.");
}

bool tau_write(TauProfile *profile)
{
    Reading *reading = profile->reading;
    Tau tau = {.profile = profile,
               .pool = reading->pool,
               .tree = tau_tree(profile),
               .timed = {.read_row = read_row, .context = &tau},
               .time_metric = find_time_metric(profile),
               .root_path = NO_PATH,
               .idle_path = NO_PATH};
    if (profile->cells.count && tau.time_metric == NOT_FOUND)
        return fail(reading->error,
                    "%s has counters but no time. Name the folder that holds all the MULTI__ "
                    "folders, or add TIME to TAU_METRICS.",
                    reading->bundle->path);
    index_cells(&tau);
    choose_threads(&tau);
    if (!tau.timed.threads.count)
        return fail(reading->error,
                    "%s:%zu: no timers could be read, so the profile is cut or damaged. Copy it "
                    "again, once the job has ended.",
                    profile->name, profile->line);
    list_paths(&tau);
    if ((double)tau.timed.paths.count * (double)tau.timed.threads.count > TIMED_CELL_LIMIT)
        return fail(reading->error,
                    "%s has %zu call paths in %zu threads, which make more than the limit of %d "
                    "values. Lower TAU_CALLPATH_DEPTH, or leave out small functions.",
                    reading->bundle->path, tau.timed.paths.count, tau.timed.threads.count,
                    TIMED_CELL_LIMIT);
    list_counters(&tau);
    tau.timed.has_samples = tau.tree.has_samples;
    reading->writer->tool = reading->writer->tool ? reading->writer->tool : "TAU";
    timers_write(reading->writer, &tau.timed, !reading->options->drop_events);
    warn_of_missing_metrics(&tau);
    remark(&tau);
    return true;
}
