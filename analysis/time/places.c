#include "analysis/time/places.h"

#include "analysis/code/functions.h"
#include "analysis/code/thread_functions.h"
#include "analysis/run_store.h"
#include "store/vocabulary.h"

typedef struct {
    Pool *pool;
    Places *places;
    Interner keys;
    LIST(Place *) made; /* indexed by the numbers of `keys` */
} Builder;

static Place *new_place(Pool *pool, const Places *places, PlaceLevel level, int64_t id)
{
    Place *place = NEW(pool, Place);
    *place = (Place){
        level, id, .number = MISSING, .seconds = MISSING, .weight = MISSING, .samples = MISSING};
    place->schedule = (Schedule){MISSING, MISSING, MISSING, MISSING, MISSING, MISSING,
                                 MISSING, MISSING, MISSING, MISSING, MISSING, MISSING};
    place->percents = NEW_ARRAY(pool, double, places->categories.count);
    for (size_t i = 0; i < places->categories.count; i++)
        place->percents[i] = MISSING;
    return place;
}

static Builder builder_new(Run *run, const Source *source, Strings categories)
{
    Places *places = NEW(run->pool, Places);
    *places = (Places){source, categories, .coverage.listed_percent = MISSING};
    places->run = *new_place(run->pool, places, PLACE_RUN, 0);
    return (Builder){run->pool, places, {run->pool}};
}

static Place *part_of(Builder *builder, Place *parent, int64_t id)
{
    const int64_t key[] = {parent->level + 1, id};
    size_t number = intern(&builder->keys, KEY(key));
    if (number == builder->made.count) {
        Place *place = new_place(builder->pool, builder->places, parent->level + 1, id);
        place->parent = parent;
        PUSH(builder->pool, builder->made, place);
        PUSH(builder->pool, parent->parts, place);
    }
    return builder->made.items[number];
}

static void combine(const Places *places, Place *whole, Place *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        whole->seconds = fmax(whole->seconds, parts[i]->seconds);
        whole->weight = add_known(whole->weight, parts[i]->weight);
        whole->samples = add_known(whole->samples, parts[i]->samples);
    }
    for (size_t category = 0; category < places->categories.count; category++) {
        double sum = 0, weight = 0;
        for (size_t i = 0; i < count; i++) {
            double part = parts[i]->percents[category] * parts[i]->weight;
            sum += known_or(part, 0);
            weight += known(part) ? parts[i]->weight : 0;
        }
        whole->percents[category] = known_or(whole->percents[category], ratio(sum, weight));
    }
}

static void add_up(const Places *places, Place *place)
{
    EACH (part, place->parts)
        add_up(places, *part);
    if (place->parts.count)
        combine(places, place, place->parts.items, place->parts.count);
}

Place *places_merge(Pool *pool, const Places *places, Place *const *parts, size_t count)
{
    Place *merged = new_place(pool, places, parts[0]->level, 0);
    merged->is_rank = parts[0]->is_rank;
    combine(places, merged, parts, count);
    return merged;
}

static size_t category_index(Strings categories, const char *name)
{
    size_t index = 0;
    while (index < categories.count && !same(categories.items[index], name))
        index++;
    return index;
}

double place_percent(const Places *places, const Place *place, const char *category)
{
    size_t index = category_index(places->categories, category);
    return index < places->categories.count ? place->percents[index] : 0;
}

double place_waiting_percent(const Places *places, const Place *place)
{
    double percent = 0;
    for (size_t i = 0; i < places->categories.count; i++)
        if (activity_is(category_activity(places->categories.items[i]), WAITING_ACTIVITIES))
            percent += place->percents[i];
    return percent;
}

static Coverage coverage_of(Run *run, const Source *source)
{
    return (Coverage){.lacks_kernel = source_flag(run, source, MEASURE_LACKS_KERNEL),
                      .lacks_libraries = source_flag(run, source, MEASURE_LACKS_LIBRARIES),
                      .sees_only_executable =
                          source_flag(run, source, MEASURE_SEES_ONLY_EXECUTABLE),
                      .listed_percent = source_measure(run, source, MEASURE_LISTED_PERCENT)};
}

/*
 * Tells whether the source can see a category, so that having no samples there means taking no
 * time.
 */
static bool is_seen(Coverage coverage, Category category)
{
    if (category == CATEGORY_BINARY)
        return true;
    if (known(coverage.listed_percent) || coverage.sees_only_executable ||
        (category == CATEGORY_SYSTEM && coverage.lacks_kernel))
        return false;
    return !coverage.lacks_libraries ||
           !matches_any(category_name(category), UNRESOLVED_CATEGORIES);
}

static Strings categories_of_paths(Pool *pool, const Stacks *stacks)
{
    bool is_sampled[CATEGORY_COUNT] = {0};
    for (size_t i = 1; i < stacks->frames.count; i++)
        is_sampled[stacks->frames.items[i].category] |= stacks->weights[i] > 0;
    Strings names = {0};
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        if (is_sampled[category])
            PUSH(pool, names, category_name(category));
    return names;
}

static Strings printed_categories(Run *run, const Source *source)
{
    Strings sampled = {0};
    EACH_ROW (row, run->store,
              "SELECT DISTINCT category FROM category_share WHERE source = ? ORDER BY 1",
              VALUES(NUMBER(source->id)))
        PUSH(run->pool, sampled, pool_copy(run->pool, query_text(&row, 0)));
    return sampled;
}

/*
 * Lists the standard categories that the source can see or has samples in, and then its own
 * categories.
 */
static Strings listed_categories(Run *run, Strings sampled, Coverage coverage)
{
    Strings categories = {0};
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        if (is_seen(coverage, category) ||
            category_index(sampled, category_name(category)) < sampled.count)
            PUSH(run->pool, categories, category_name(category));
    EACH (name, sampled)
        if (category_index(categories, *name) == categories.count)
            PUSH(run->pool, categories, *name);
    return categories;
}

static void add_thread(Builder *builder, const Query *row)
{
    Place *node = part_of(builder, &builder->places->run, query_id(row, 0));
    Place *process = part_of(builder, node, query_id(row, 2));
    Place *thread = part_of(builder, process, query_id(row, 5));
    if (!node->name)
        node->name = pool_copy(builder->pool, query_text(row, 1));
    process->is_rank = known(query_number(row, 3));
    process->number = query_number(row, process->is_rank ? 3 : 4);
    builder->places->has_ranks |= process->is_rank;
    thread->number = query_number(row, 6);
    thread->name = pool_copy(builder->pool, query_text(row, 7));
    thread->is_main = query_id(row, 8);
    Schedule *s = &thread->schedule;
    query_read(row, 9, builder->pool, TEXTS(NULL),
               NUMBERS(&thread->seconds, &thread->weight, &thread->samples, &s->first, &s->last,
                       &s->running, &s->ready, &s->asleep, &s->sleeps, &s->preemptions, &s->gaps,
                       &s->whole_gaps, &s->single_gaps, &s->long_gap_seconds, &s->sleep_intervals));
    PUSH(builder->pool, builder->places->threads, thread);
}

/*
 * A place that has any share has them all, because a category without a row got no samples there.
 */
static void add_share(Builder *builder, const Query *row)
{
    const int64_t key[] = {query_id(row, 0), query_id(row, 1)};
    size_t number = intern_find(&builder->keys, KEY(key));
    if (key[0] != PLACE_RUN && number >= builder->made.count)
        return;
    Place *place = key[0] == PLACE_RUN ? &builder->places->run : builder->made.items[number];
    Strings categories = builder->places->categories;
    for (size_t i = 0; i < categories.count; i++)
        place->percents[i] = same(categories.items[i], query_text(row, 2))
                                 ? query_number(row, 3)
                                 : known_or(place->percents[i], 0);
}

static void set_shares(const Places *places, Place *place, const double *weights, double whole)
{
    for (size_t i = 0; i < places->categories.count; i++)
        place->percents[i] =
            100 * ratio(weights[category_named(places->categories.items[i])], whole);
}

/* A profile that lists only a part of its samples has shares that add up to less than the whole. */
static void add_path_shares(Run *run, Places *places, const Stacks *stacks)
{
    double in_run[CATEGORY_COUNT] = {0}, percent = 0;
    for (size_t i = 1; i < stacks->frames.count; i++)
        in_run[stacks->frames.items[i].category] += stacks->weights[i];
    EACH (function, functions_in(run, places->source)->all)
        percent += known_or(function->self_percent, 0);
    places->are_from_paths = true;
    places->whole_weight = known_or(source_measure(run, places->source, MEASURE_SAMPLE_WEIGHT),
                                    100 * ratio(stacks->totals[0], percent));
    set_shares(places, &places->run, in_run, places->whole_weight);
    EACH (thread, places->threads) {
        double weights[CATEGORY_COUNT] = {0};
        PathTimes times = thread_path_times(run, places->source, (*thread)->id);
        EACH (time, times)
            weights[time->frame->category] += time->weight;
        PathTimes rests = thread_rest_times(run, places->source, (*thread)->id);
        EACH (rest, rests)
            weights[rest->frame->category] += rest->weight;
        set_shares(places, *thread, weights, (*thread)->weight);
    }
}

static const void *compute_sampled(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Source *source = subject;
    Coverage coverage = coverage_of(run, source);
    Strings sampled = printed_categories(run, source);
    const Stacks *stacks = sampled.count ? NULL : functions_in(run, source)->stacks;
    if (stacks)
        sampled = categories_of_paths(run->pool, stacks);
    Builder builder = builder_new(run, source, listed_categories(run, sampled, coverage));
    builder.places->coverage = coverage;
    Values values = VALUES(NUMBER(source->id));
    EACH_ROW (
        row, run->store,
        "SELECT p.node, n.name, p.id, p.rank, p.pid, t.id, tid, t.name, is_main, seconds, weight,"
        " samples, first_seconds, last_seconds, running_seconds, ready_seconds, asleep_seconds, "
        "sleeps,"
        " preemptions, gaps, whole_gaps, single_gaps, long_gap_seconds, sleep_intervals"
        " FROM thread AS t JOIN process AS p ON p.source = ?1 AND p.id = t.process"
        " LEFT JOIN node AS n ON n.source = ?1 AND n.id = p.node"
        " WHERE t.source = ?1 ORDER BY p.id, is_main DESC, tid, t.id",
        values)
        add_thread(&builder, &row);
    EACH_ROW (
        row, run->store,
        "SELECT CASE scope WHEN 'run' THEN 0 WHEN 'node' THEN 1 WHEN 'process' THEN 2 ELSE 3 END,"
        " place, category, percent FROM category_share WHERE source = ?",
        values)
        add_share(&builder, &row);
    if (!source_flag(run, source, MEASURE_THREADS_ARE_NUMBERED))
        EACH (thread, builder.places->threads)
            (*thread)->is_idle_task = (*thread)->number == IDLE_TASK;
    if (stacks)
        add_path_shares(run, builder.places, stacks);
    builder.places->are_mixed = source_flag(run, source, MEASURE_THREADS_ARE_MIXED);
    if (!builder.places->threads.count)
        builder.places->run.seconds = source_measure(run, source, MEASURE_PROFILED_SECONDS);
    add_up(builder.places, &builder.places->run);
    return builder.places->threads.count || known(builder.places->run.percents[0]) ? builder.places
                                                                                   : NULL;
}

const Places *places_sampled(Run *run, const Source *source)
{
    return run_memo(run, compute_sampled, source, 0);
}

const Places *places_of_ranks(Run *run, const Source *source, Ranks ranks)
{
    bool has_io = known(ranks.items[0].io);
    Strings categories = {0};
    PUSH(run->pool, categories, CATEGORY_COMPUTATION);
    PUSH(run->pool, categories, category_name(CATEGORY_MPI));
    if (has_io)
        PUSH(run->pool, categories, category_name(CATEGORY_IO));
    Builder builder = builder_new(run, source, categories);
    EACH (rank, ranks) {
        Place *node = part_of(&builder, &builder.places->run, rank->node);
        Place *process = part_of(&builder, node, rank->process);
        const double seconds[] = {rank->computing, rank->waiting, rank->useful - rank->computing};
        node->name = rank->host;
        process->number = rank->rank;
        process->is_rank = true;
        process->seconds = process->weight = rank->wall;
        for (size_t i = 0; i < categories.count && i < COUNT_OF(seconds); i++)
            process->percents[i] = 100 * ratio(seconds[i], rank->wall);
    }
    add_up(builder.places, &builder.places->run);
    return builder.places;
}

static void fill_categories(Table *table)
{
    const Places *places = places_sampled(table->run, table->source);
    for (size_t i = 0; places && i < places->categories.count; i++)
        table_add(table, VALUES(TEXT(places->categories.items[i]), NUMBER(places->run.percents[i]),
                                NUMBER(places->run.percents[i] / 100 * places->run.seconds)));
}

const TableSpec categories_table = {
    .name = "categories",
    .help = "the share of the profile in the program, MPI, OpenMP and other libraries",
    .columns =
        (const Column[]){
            {"category", "Category", UNIT_TEXT},
            {"percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
            {"seconds", "Time", UNIT_SECONDS, SCALED_SECONDS_HELP, FOLD_SUM},
            {NULL},
        },
    .needs = HAS_CATEGORIES,
    .fill = fill_categories,
};
