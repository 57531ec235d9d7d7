#include "analysis/time/hotspots.h"

#include "analysis/calls/sampled_calls.h"
#include "analysis/code/names.h"
#include "analysis/run_store.h"
#include "analysis/time/thread_account.h"

/* ONE View's figure differs notably if it is off by this share of the longest hotspot. */
#define NOTABLE_DIFFERENCE 0.05

typedef struct {
    Hotspot *hotspot;
    size_t group;     /* the index of its group's tally, or NOT_FOUND */
    double in_worker; /* the running sum while one worker's time is being added up */
} Tally;

typedef struct {
    Pool *pool, *scratch;
    Hotspots *hotspots;
    Interner keys; /* maps a key to the index of its tally */
    LIST(Tally) tallies;
    size_t *by_frame;     /* the index of each frame's tally, plus one; 0 until it is known */
    LIST(size_t) touched; /* the tallies in which the current worker has time */
} Builder;

static size_t tally_of(Builder *builder, Span key, Hotspot first, size_t group)
{
    size_t index = intern(&builder->keys, key);
    if (index < builder->tallies.count)
        return index;
    Hotspot *hotspot = NEW(builder->pool, Hotspot);
    *hotspot = first;
    hotspot->seconds = hotspot->self_percent = hotspot->self_seconds = MISSING;
    PUSH(builder->scratch, builder->tallies, (Tally){.hotspot = hotspot, .group = group});
    HotspotList *list = group == NOT_FOUND ? &builder->hotspots->all
                                           : &builder->tallies.items[group].hotspot->members;
    PUSH(builder->pool, *list, hotspot);
    return index;
}

static size_t function_tally(Builder *builder, const Function *function, size_t group)
{
    const int64_t key[] = {function->id, (int64_t)group};
    Hotspot first = {.name = function->name, .function = function, .activity = function->activity};
    return tally_of(builder, KEY(key), first, group);
}

static size_t group_tally(Builder *builder, HotspotKind kind, const char *name, Activity activity)
{
    Hotspot first = {.kind = kind, .name = name, .activity = activity};
    return tally_of(builder, span_of(name), first, NOT_FOUND);
}

static const char *way_into_kernel(Activity activity)
{
    if (activity_is(activity, IO_ACTIVITIES))
        return "I/O in the kernel";
    if (activity_is(activity, THREADING_ACTIVITIES))
        return "waiting in the kernel";
    return activity_name(activity_is(activity, WORKING_ACTIVITIES) ? ACTIVITY_KERNEL : activity);
}

/* Returns the tally of the frame's group, or NOT_FOUND if its samples belong to no group. */
static size_t sampled_group(Builder *builder, const StackFrame *frame)
{
    if (activity_is(frame->activity, MPI_ACTIVITIES))
        return group_tally(builder, HOTSPOT_MPI_CALL, mpi_call_name(builder->pool, frame->call),
                           frame->activity);
    if (frame->leaf->is_kernel)
        return group_tally(builder, HOTSPOT_KERNEL, way_into_kernel(frame->activity),
                           frame->activity);
    return NOT_FOUND;
}

static size_t sampled_tally(Builder *builder, const StackFrame *frame)
{
    size_t *known_index =
        &builder->by_frame[frame - builder->hotspots->functions->stacks->frames.items];
    if (!*known_index)
        *known_index = 1 + function_tally(builder, frame->leaf, sampled_group(builder, frame));
    return *known_index - 1;
}

static size_t unsampled_tally(Builder *builder, const CodeTime *time)
{
    const Function *call = time->frame ? time->frame->call : NULL;
    if (activity_is(time->activity, MPI_ACTIVITIES))
        return group_tally(builder, HOTSPOT_MPI_CALL, mpi_call_name(builder->pool, call),
                           time->activity);
    if (time->origin == FROM_HIDDEN_KERNEL)
        return group_tally(builder, HOTSPOT_HIDDEN_KERNEL, way_into_kernel(time->activity),
                           time->activity);
    const char *place = call && call->is_named ? call_name(call) : activity_name(time->activity);
    return group_tally(builder, HOTSPOT_SLEEP, pool_printf(builder->pool, "asleep in %s", place),
                       time->activity);
}

static void add_coverage(Builder *builder)
{
    const Stacks *stacks = builder->hotspots->functions->stacks;
    const Function *functions = builder->hotspots->functions->all.items;
    double *weights = NEW_ARRAY(builder->scratch, double, builder->hotspots->functions->all.count);
    for (size_t i = 1; i < stacks->frames.count; i++)
        weights[stacks->frames.items[i].leaf - functions] += stacks->weights[i];
    for (size_t i = 1; i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        if (!(stacks->weights[i] > 0))
            continue;
        double part = stacks->weights[i] / weights[frame->leaf - functions];
        for (size_t at = sampled_tally(builder, frame); at != NOT_FOUND;
             at = builder->tallies.items[at].group) {
            Hotspot *hotspot = builder->tallies.items[at].hotspot;
            hotspot->self_percent =
                add_known(hotspot->self_percent, part * frame->leaf->self_percent);
            hotspot->self_seconds =
                add_known(hotspot->self_seconds, part * frame->leaf->self_seconds);
        }
    }
}

static void add_worker(Builder *builder, CodeTimes code)
{
    EACH (time, code) {
        bool is_sampled = time->origin == FROM_SAMPLES;
        if (!(time->seconds > 0) || (is_sampled && !time->frame))
            continue;
        size_t at =
            is_sampled ? sampled_tally(builder, time->frame) : unsampled_tally(builder, time);
        for (; at != NOT_FOUND; at = builder->tallies.items[at].group) {
            if (builder->tallies.items[at].in_worker == 0)
                PUSH(builder->scratch, builder->touched, at);
            builder->tallies.items[at].in_worker += time->seconds;
        }
    }
    EACH (at, builder->touched) {
        Tally *tally = &builder->tallies.items[*at];
        spread_add(&tally->hotspot->by_worker, tally->in_worker, 0);
        tally->in_worker = 0;
    }
    builder->touched.count = 0;
}

/* The run does not wait for a helper, but a helper's functions must still be listed. */
static void add_threads(Builder *builder, Run *run, const Account *account)
{
    const ThreadTimes *times = thread_times_of(run, account->places);
    bool *works = NEW_ARRAY(builder->scratch, bool, times->threads.count);
    EACH (worker, account->workers) {
        add_worker(builder, worker->code);
        EACH (thread, worker->threads)
            works[*thread - times->threads.items] = true;
    }
    EACH (thread, times->threads)
        if (!works[thread - times->threads.items])
            add_worker(builder, thread->code);
}

static void add_paths(Builder *builder, Run *run)
{
    const Functions *functions = builder->hotspots->functions;
    const Account *account = thread_account(run, functions->source);
    builder->by_frame = NEW_ARRAY(builder->scratch, size_t, functions->stacks->frames.count);
    add_coverage(builder);
    if (account && account->is_timed && account->places->are_from_paths &&
        account->places->threads.count && !account->places->are_mixed)
        add_threads(builder, run, account);
}

/*
 * Adds a function with the figures that the tool gave. In a profile with call paths, this is needed
 * only for functions without self time.
 */
static void add_summary(Builder *builder, const Function *function)
{
    size_t index = function_tally(builder, function, NOT_FOUND);
    Hotspot *hotspot = builder->tallies.items[index].hotspot;
    hotspot->self_percent = function->self_percent;
    hotspot->self_seconds = function->self_seconds;
    hotspot->is_main_place = true;
}

static void mark_main_places(Builder *builder)
{
    const Functions *functions = builder->hotspots->functions;
    Hotspot **places = NEW_ARRAY(builder->scratch, Hotspot *, functions->all.count);
    EACH (tally, builder->tallies) {
        if (!tally->hotspot->function)
            continue;
        Hotspot **best = &places[tally->hotspot->function - functions->all.items];
        if (!*best || tally->hotspot->self_percent > (*best)->self_percent)
            *best = tally->hotspot;
    }
    for (size_t i = 0; i < functions->all.count; i++)
        if (places[i])
            places[i]->is_main_place = true;
        else
            add_summary(builder, &functions->all.items[i]);
}

/*
 * Tells whether the hotspot has all of its function's samples, so that the function's other figures
 * apply to it.
 */
static bool is_whole(const Hotspot *hotspot)
{
    return hotspot->function && !(hotspot->self_percent < 0.999 * hotspot->function->self_percent);
}

static int by_falling_time(const void *left, const void *right)
{
    const Hotspot *a = *(Hotspot *const *)left, *b = *(Hotspot *const *)right;
    int order = COMPARE(known_or(b->seconds, 0), known_or(a->seconds, 0));
    order = order ? order : COMPARE(known_or(b->self_percent, 0), known_or(a->self_percent, 0));
    if (order || !a->function || !b->function)
        return order ? order : strcmp(a->name, b->name);
    return COMPARE(a->function, b->function);
}

static void settle_and_sort(HotspotList *list)
{
    EACH (item, *list) {
        Hotspot *hotspot = *item;
        double by_tool = is_whole(hotspot) ? hotspot->function->max_seconds : MISSING;
        hotspot->seconds = hotspot->by_worker.count ? hotspot->by_worker.max
                                                    : known_or(by_tool, hotspot->self_seconds);
        settle_and_sort(&hotspot->members);
    }
    SORT(*list, by_falling_time);
}

static const void *compute_hotspots(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    Hotspots *hotspots = NEW(run->pool, Hotspots);
    hotspots->functions = subject;
    Pool *scratch = pool_new();
    Builder builder = {
        .pool = run->pool, .scratch = scratch, .hotspots = hotspots, .keys = {.pool = scratch}};
    /*
     * Timers see nothing inside a call that could be grouped, and they give each function's
     * extremes themselves.
     */
    if (hotspots->functions->stacks &&
        !source_flag(run, hotspots->functions->source, MEASURE_TIMES_ARE_MEASURED))
        add_paths(&builder, run);
    mark_main_places(&builder);
    pool_free(scratch);
    settle_and_sort(&hotspots->all);
    double longest = hotspots->all.count ? hotspots->all.items[0]->seconds : MISSING;
    hotspots->has_seconds = known(longest);
    EACH (item, hotspots->all)
        hotspots->is_uneven |=
            fabs((*item)->seconds - (*item)->self_seconds) > NOTABLE_DIFFERENCE * longest;
    return hotspots;
}

const Hotspots *hotspots_of(Run *run)
{
    const Functions *functions = functions_of(run);
    return functions ? run_memo(run, compute_hotspots, functions, 0) : NULL;
}

static const Column columns[] = {
    {"name", "Function", UNIT_CODE},
    {"group", "Part of", UNIT_TEXT, "The way into the kernel, or the MPI call, that it serves."},
    {"module", "Module", UNIT_CODE},
    {"source", "Source", UNIT_CODE},
    {"category", "Category", UNIT_TEXT, "The category that holds most of its time."},
    {"seconds", "Time", UNIT_SECONDS,
     "The time without callees, in the thread that spent most time there. Threads that run one "
     "after another count as one."},
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
    {"self_seconds", "ONE View time", UNIT_SECONDS, SCALED_SECONDS_HELP, FOLD_SUM},
    {"total_percent", "With callees", UNIT_PERCENT, WITH_CALLEES_HELP},
    {"samples", "Samples", UNIT_COUNT, NULL, FOLD_SUM},
    SPREAD_COLUMNS,
    VISITS_COLUMN,
    {NULL},
};

static const char *group_module(HotspotKind kind)
{
    static const char *const modules[] = {[HOTSPOT_MPI_CALL] = "[MPI library]",
                                          [HOTSPOT_KERNEL] = "[kernel]",
                                          [HOTSPOT_HIDDEN_KERNEL] = "[kernel, inferred]",
                                          [HOTSPOT_SLEEP] = "[off the CPU]"};
    return modules[kind];
}

static double samples_of(const Hotspot *hotspot)
{
    const Function *function = hotspot->function;
    if (is_whole(hotspot))
        return function->samples;
    if (function)
        return round(function->samples * hotspot->self_percent / function->self_percent);
    double samples = MISSING;
    EACH (member, hotspot->members)
        samples = add_known(samples, samples_of(*member));
    return samples;
}

double hotspot_unscaled_seconds(const Hotspot *hotspot)
{
    const Function *function = hotspot->function;
    bool is_whole = function && hotspot->self_percent >= 0.999 * function->self_percent;
    return fmax(hotspot->seconds, is_whole ? function->max_seconds : MISSING);
}

const Value *hotspot_row(Pool *pool, const Hotspot *hotspot, const Hotspot *group)
{
    static const Function none = {.total_percent = NAN,
                                  .visits = NAN,
                                  .threads = NAN,
                                  .min_seconds = NAN,
                                  .mean_seconds = NAN,
                                  .max_seconds = NAN,
                                  .deviation_percent = NAN};
    const Function *function = hotspot->function, *whole = is_whole(hotspot) ? function : &none;
    Spread spread = hotspot->by_worker;
    Values row = VALUES(TEXT(hotspot->name), TEXT(group ? group->name : NULL),
                        TEXT(function ? function->module : group_module(hotspot->kind)),
                        TEXT(function ? function->location : NULL),
                        TEXT(function ? function->category : NULL), NUMBER(hotspot->seconds),
                        NUMBER(hotspot->self_percent), NUMBER(hotspot->self_seconds),
                        NUMBER(whole->total_percent), NUMBER(samples_of(hotspot)),
                        NUMBER(spread.count ? (double)spread.count : whole->threads),
                        NUMBER(spread.count ? spread.min : whole->min_seconds),
                        NUMBER(spread.count ? spread_mean(spread) : whole->mean_seconds),
                        NUMBER(spread.count ? spread.max : whole->max_seconds),
                        NUMBER(whole->deviation_percent), NUMBER(whole->visits));
    return memcpy(NEW_ARRAY(pool, Value, row.count), row.items, row.count * sizeof(Value));
}

static void add_rows(Table *table, HotspotList list, const Hotspot *group)
{
    EACH (item, list) {
        const Value *row = hotspot_row(table->run->pool, *item, group);
        table_add(table, (Values){row, columns_count(columns)});
        add_rows(table, (*item)->members, *item);
    }
}

static void fill_hotspots(Table *table)
{
    add_rows(table, hotspots_of(table->run)->all, NULL);
}

const TableSpec hotspots_table = {
    .name = "hotspots",
    .help = "functions by the busiest thread's time, with the kernel and MPI grouped",
    .columns = columns,
    .needs = "function",
    .fill = fill_hotspots,
    .is_large = true,
};
