#include "analysis/compare/items.h"

#include "analysis/calls/calls.h"
#include "analysis/calls/gpu.h"
#include "analysis/code/functions.h"
#include "analysis/code/identity.h"
#include "analysis/code/loops.h"
#include "analysis/compare/coverage.h"
#include "analysis/counters/counters.h"
#include "analysis/run_store.h"
#include "analysis/time/breakdown.h"
#include "analysis/time/hotspots.h"
#include "analysis/time/length.h"
#include "analysis/time/regions.h"
#include "store/vocabulary.h"

#define ROUNDING 1e-9 /* A remainder of less than this many seconds is only a rounding error. */

typedef struct {
    ComparedItem item;
    double value;

    /* The time of the thread that has most. It replaces `value` if every run knows it. */
    double peak;

    const Loop *loop;  /* NULL unless the item is a loop. */
    const char *group; /* the name that it gets if some run needs groups */
    bool is_inferred;  /* It is kernel time that has no samples. */
} Entry;

/* The items of one kind in one run. A name may appear more than once. */
typedef struct {
    Run *run;
    LIST(Entry) entries;
    const Source *sampled; /* the source of the samples; NULL for timers */

    /* The number of workers over which the values are means, or 0 if they are not means. */
    double workers;

    bool has_peaks, needs_groups;
} Entries;

/* Adds an entry and returns it, or returns NULL if the item has no name or no value. */
static Entry *add(Entries *entries, ComparedItem item, double value, double peak)
{
    if (!item.name || !(known(value) || known(peak)))
        return NULL;
    entries->has_peaks |= known(peak);
    PUSH(entries->run->pool, entries->entries, (Entry){item, known_or(value, peak), peak});
    return &LAST(entries->entries);
}

static bool is_waiting(const char *category)
{
    return activity_is(category_activity(category), WAITING_ACTIVITIES);
}

/* The threads or ranks that did the workers' work, and the number of workers that they make up. */
typedef struct {
    LIST(const Place *) places;
    double count;
} WorkerPlaces;

static WorkerPlaces worker_places(Run *run, const Places *places)
{
    const Account *account = places->threads.count ? thread_account(run, places->source) : NULL;
    WorkerPlaces found = {0};
    for (size_t i = 0; account && i < account->workers.count; i++) {
        size_t before = found.places.count;
        EACH (thread, account->workers.items[i].threads)
            if (known((*thread)->place->seconds * (*thread)->place->percents[0]))
                PUSH(run->pool, found.places, (*thread)->place);
        found.count += found.places.count > before;
    }
    EACH (node, places->run.parts)
        EACH (process, (*node)->parts)
            if (!places->threads.count && known((*process)->percents[0]))
                PUSH(run->pool, found.places, *process);
    if (!found.places.count)
        PUSH(run->pool, found.places, &places->run);
    found.count = found.count > 0 ? found.count : (double)found.places.count;
    return found;
}

static ComparedItem idle_item(bool has_kernel)
{
    return (ComparedItem){CATEGORY_IDLE, has_kernel ? "or in the kernel" : NULL, .is_waiting = true,
                          .key = has_kernel ? "unsampled" : "idle", .state = STATE_UNSEEN};
}

static void list_categories(Entries *entries)
{
    const Places *places = places_of(entries->run);
    if (!places)
        return;
    WorkerPlaces workers = worker_places(entries->run, places);
    double idle = source_duration(entries->run, places->source);
    for (size_t i = 0; i < places->categories.count; i++) {
        const char *name = places->categories.items[i];
        double seconds = 0;
        EACH (worker, workers.places)
            seconds += (*worker)->percents[i] / 100 * (*worker)->seconds / workers.count;
        add(entries, (ComparedItem){name, .is_waiting = is_waiting(name)}, seconds, MISSING);
        idle -= seconds;
    }
    if (idle > ROUNDING && !known(places->coverage.listed_percent))
        add(entries, idle_item(places->coverage.lacks_kernel), idle, MISSING);
    entries->workers = workers.count;
    entries->sampled = run_source(entries->run, HAS_PLACES);
}

static ComparedItem computation_item(void)
{
    return (ComparedItem){
        .name = CATEGORY_COMPUTATION, .key = "computation", .state = STATE_WORKING};
}

static ComparedItem cause_item(const Account *account, const TimePart *part)
{
    if (part->state == STATE_WORKING)
        return computation_item();
    ComparedItem item = {.name = same(part->key, "imbalance") ? "Imbalance" : part->title,
                         .key = part->key,
                         .state = part->state};
    if (same(part->key, "mpi") && account->team_count == 1) /* A lone rank waits for no other. */
        item = (ComparedItem){.name = "Communication", .key = "communication", .state = STATE_MPI};
    if (part->state == STATE_UNSEEN && account->places)
        item.key = idle_item(account->places->coverage.lacks_kernel).key;
    return item;
}

/*
 * An account that is made from CPU times alone only guesses its number of workers. The guess may
 * differ from run to run, so such an account is not compared.
 */
static void list_causes(Entries *entries)
{
    Run *run = entries->run;
    const Account *account = account_of(run);
    if (!account || !account->is_timed || account == usage_account(run))
        return;
    TimeParts parts = time_parts(run, account);
    EACH (part, parts)
        add(entries, cause_item(account, part), part->seconds, MISSING);
    entries->workers = (double)account->workers.count;
    entries->sampled = account->places ? account->source : NULL;
}

static ComparedItem hotspot_item(Pool *pool, const Hotspot *hotspot)
{
    const Function *function = hotspot->function;
    if (!function)
        return (ComparedItem){.name = hotspot->name,
                              .is_waiting = activity_is(hotspot->activity, WAITING_ACTIVITIES),
                              .is_kernel = hotspot->kind == HOTSPOT_KERNEL ||
                                           hotspot->kind == HOTSPOT_HIDDEN_KERNEL,
                              .is_group = true,
                              .is_mpi_call = hotspot->kind == HOTSPOT_MPI_CALL};
    ComparedItem item = {.name = function_source_name(pool, function),
                         .is_own = same(function->category, category_name(CATEGORY_BINARY)),
                         .is_waiting = is_waiting(function->category),
                         .is_kernel = function->is_kernel};
    if (!item.is_own && item.name[0] != '[')
        item.detail = function->module;
    return item;
}

static void list_functions(Entries *entries)
{
    const Hotspots *hotspots = hotspots_of(entries->run);
    if (!hotspots)
        return;
    entries->sampled = hotspots->functions->source;
    EACH (each, hotspots->all) {
        const Hotspot *hotspot = *each;
        bool is_by_thread = hotspot->by_worker.count ||
                            (hotspot->function && known(hotspot->function->max_seconds));
        Entry *entry =
            add(entries, hotspot_item(entries->run->pool, hotspot), hotspot->self_seconds,
                is_by_thread ? hotspot_unscaled_seconds(hotspot) : MISSING);
        if (entry)
            entry->is_inferred = hotspot->kind == HOTSPOT_HIDDEN_KERNEL;
    }
}

/*
 * A tool's loop numbers change with every build, so loops without source lines are grouped by
 * function.
 */
static void list_loops(Entries *entries)
{
    const Loops *loops = loops_of(entries->run);
    if (!loops)
        return;
    Pool *pool = entries->run->pool;
    double with_lines = 0, without = 0;
    entries->sampled = loops->source;
    EACH (loop, loops->all) {
        const char *function =
            loop->function_name ? function_identity(pool, loop->function_name) : NULL;
        const char *line = loop_source_name(pool, loop);
        const char *group =
            pool_printf(pool, "[loops in %s]", function ? function : "unknown code");
        Entry *entry = add(entries, line ? (ComparedItem){line, function} : (ComparedItem){group},
                           loop->self_seconds, loop->max_seconds);
        if (entry) {
            entry->group = group;
            entry->loop = loop;
        }
        *(line ? &with_lines : &without) += known_or(loop->self_percent, 0);
    }
    entries->needs_groups = without > with_lines;
}

static void list_rows(Entries *entries, const TableSpec *spec, const char *name, const char *value)
{
    const Table *table = table_of(entries->run, spec, 0);
    for (size_t row = 0; row < table->rows.count; row++)
        add(entries, (ComparedItem){table_text(table, row, name)}, table_number(table, row, value),
            MISSING);
}

static void list_mpi_calls(Entries *entries)
{
    list_rows(entries, &mpi_calls_table, "call", "mean_seconds");
}

static void list_io_calls(Entries *entries)
{
    list_rows(entries, &io_calls_table, "call", "mean_seconds");
}

static void retitle_region(Entries *entries, const Region *region)
{
    EACH (entry, entries->entries)
        if (same(entry->item.name, region->path)) {
            entry->item.tool_name = region->path;
            entry->item.name = region_title(region);
        }
}

static void list_regions(Entries *entries)
{
    list_rows(entries, &regions_table, "region", "mean_seconds");
    EACH (region, *regions_of(entries->run))
        if (region->is_rest)
            retitle_region(entries, region);
}

static void list_kernels(Entries *entries)
{
    list_rows(entries, &gpu_kernels_table, "name", "seconds");
    EACH (entry, entries->entries)
        entry->item.name = kernel_identity(entries->run->pool, entry->item.name);
}

static void list_counters(Entries *entries)
{
    const Table *table = table_of(entries->run, &counters_table, 0);
    for (size_t row = 0; row < table->rows.count; row++)
        add(entries,
            (ComparedItem){table_text(table, row, "event"), table_text(table, row, "unit")},
            table_number(table, row, "value"), MISSING);
}

static const struct {
    const char *name;
    void (*list)(Entries *entries);
} kinds[ITEM_KIND_COUNT] = {
    [ITEM_CATEGORY] = {"categories", list_categories},
    [ITEM_CAUSE] = {"causes", list_causes},
    [ITEM_FUNCTION] = {"functions", list_functions},
    [ITEM_LOOP] = {"loops", list_loops},
    [ITEM_MPI_CALL] = {"mpi_calls", list_mpi_calls},
    [ITEM_IO_CALL] = {"io_calls", list_io_calls},
    [ITEM_REGION] = {"regions", list_regions},
    [ITEM_GPU_KERNEL] = {"gpu_kernels", list_kernels},
    [ITEM_COUNTER] = {"counters", list_counters},
};

const char *item_kind_name(ItemKind kind)
{
    return kinds[kind].name;
}

static const void *compute_entries(Run *run, const void *subject, int64_t kind)
{
    (void)subject;
    Entries *entries = NEW(run->pool, Entries);
    entries->run = run;
    kinds[kind].list(entries);
    return entries;
}

static const Entries *entries_of(Run *run, ItemKind kind)
{
    return run_memo(run, compute_entries, NULL, kind);
}

double sample_seconds(Run *run, const Source *source)
{
    const char *sql = "SELECT sum(seconds) / sum(samples) FROM thread WHERE source = ?";
    return source ? known_or(store_number(run->store, sql, VALUES(NUMBER(source->id))), 0) : 0;
}

Runs runs_joined(Pool *pool, Runs first, Runs second)
{
    Runs both = {0};
    EACH (run, first)
        PUSH(pool, both, *run);
    EACH (run, second)
        PUSH(pool, both, *run);
    return both;
}

typedef struct {
    Pool *pool;
    Runs runs;
    CommonCoverage common;
    ItemKind kind;
    MatchedItems *matched;
    Interner keys;   /* numbers the items */
    bool has_timers; /* Some run has these items from timers, and another has them from samples. */
} Matching;

static void add_to_item(Matching *matching, ComparedItem item, size_t run, double value)
{
    Pool *pool = matching->pool;
    bool has_unit = matching->kind == ITEM_COUNTER && item.detail;
    const char *key = has_unit ? pool_printf(pool, "%s %s", item.name, item.detail) : item.name;
    size_t number = intern(&matching->keys, span_of(key));
    if (number == matching->matched->items.count) {
        item.values = NEW_ARRAY(pool, double, matching->runs.count);
        for (size_t i = 0; i < matching->runs.count; i++)
            item.values[i] = MISSING;
        PUSH(pool, matching->matched->items, item);
    }
    ComparedItem *kept = &matching->matched->items.items[number];
    kept->values[run] = add_known(kept->values[run], value);
    if (matching->kind == ITEM_CATEGORY && item.detail)
        kept->detail = item.detail;
}

/*
 * If one run cannot tell two categories apart, they are merged in every run. The rows then still
 * add up to the run time, and mean the same in all runs.
 */
static void add_to_category(Matching *matching, ComparedItem item, size_t run, double seconds)
{
    const char *holder = category_holder(matching->common, item.name);
    double kernel = 0;
    if (matching->common.only_some_lack_kernel)
        kernel =
            same(holder, CATEGORY_IDLE) ? 1 : kernel_part(matching->runs.items[run], item.name);
    if (holder)
        item = (ComparedItem){holder,
                              same(holder, CATEGORY_COMPUTATION) ? "with I/O" : "with libraries"};
    if (kernel > 0)
        add_to_item(matching, idle_item(true), run, kernel * seconds);
    if (kernel < 1)
        add_to_item(matching, item, run, (1 - kernel) * seconds);
}

static bool all_see_kernel(Runs runs)
{
    EACH (run, runs)
        if (!account_sees_kernel(account_of(*run)))
            return false;
    return true;
}

/*
 * Merges the causes that some run cannot tell apart. Timers, for example, count everything but MPI
 * and I/O as computation.
 */
static ComparedItem comparable_cause(const Matching *matching, ComparedItem item)
{
    bool is_timed = item.state == STATE_MPI || item.state == STATE_IO;
    if ((matching->has_timers && !is_timed) ||
        (matching->common.lacks_io && item.state == STATE_IO))
        return computation_item();
    bool may_be_kernel = item.state == STATE_KERNEL || state_is_off_cpu(item.state);
    if (may_be_kernel && matching->common.only_some_lack_kernel && !all_see_kernel(matching->runs))
        return idle_item(true);
    return item;
}

static void add_entry(Matching *matching, const Entry *entry, ComparedItem item, size_t run,
                      double value)
{
    if (matching->kind == ITEM_CATEGORY)
        add_to_category(matching, item, run, value);
    else if (matching->kind == ITEM_CAUSE)
        add_to_item(matching, comparable_cause(matching, item), run, value);
    else if (!(entry->is_inferred && matching->common.only_some_lack_kernel))
        add_to_item(matching, item, run, value);
}

static void settle_absences(const Matching *matching, ComparedItem *item)
{
    Runs runs = matching->runs;
    double most = 0;
    for (size_t run = 0; run < runs.count; run++)
        most = fmax(most, item->values[run]);
    for (size_t run = 0; run < runs.count; run++)
        if (!known(item->values[run]) &&
            !run_may_hide(runs.items[run], matching->common, matching->kind, item, most))
            item->values[run] = 0;
    if (item->state != STATE_UNSEEN)
        return;
    for (size_t run = 0; run < runs.count; run++)
        if (idle_is_unknown(runs.items[run], matching->common))
            item->values[run] = MISSING;
}

/* A loop may start on another line in another build, so it takes its name from the first run. */
static ComparedItem paired_item(Run *first, const Entry *entry)
{
    ComparedItem item = entry->item;
    const char *name =
        entry->loop ? loop_common_name(first->pool, loops_of(first), entry->loop) : NULL;
    item.name = name ? name : item.name;
    return item;
}

MatchedItems match_items(Pool *pool, Runs runs, ItemKind kind)
{
    MatchedItems matched = {.quanta = NEW_ARRAY(pool, double, runs.count)};
    size_t sampled = 0;
    bool by_peak = true, by_group = false;
    EACH (run, runs) {
        const Entries *entries = entries_of(*run, kind);
        matched.measured += entries->entries.count > 0;
        matched.quanta[run - runs.items] =
            sample_seconds(*run, entries->sampled) / fmax(entries->workers, 1);
        sampled += entries->sampled != NULL;
        by_peak &= entries->has_peaks;
        by_group |= entries->needs_groups;
    }
    bool are_mixed = sampled && sampled < runs.count;
    if (matched.measured < runs.count || (are_mixed && kind != ITEM_CAUSE))
        return matched;
    Matching matching = {pool, runs, common_coverage(runs), kind, &matched, {pool}, are_mixed};
    for (size_t run = 0; run < runs.count; run++)
        EACH (entry, entries_of(runs.items[run], kind)->entries)
            add_entry(&matching, entry,
                      by_group ? (ComparedItem){entry->group} : paired_item(runs.items[0], entry),
                      run, by_peak ? known_or(entry->peak, entry->value) : entry->value);
    EACH (item, matched.items)
        settle_absences(&matching, item);
    return matched;
}

double item_mean(const ComparedItem *item, size_t first, size_t count)
{
    double sum = 0;
    for (size_t run = first; run < first + count; run++)
        sum += item->values[run];
    return ratio(sum, (double)count);
}
