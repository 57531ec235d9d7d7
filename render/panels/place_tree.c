#include "render/panels/place_tree.h"

#include "analysis/code/functions.h"
#include "analysis/code/thread_functions.h"
#include "analysis/findings/findings.h"
#include "analysis/time/account.h"
#include "analysis/time/length.h"
#include "analysis/time/notable.h"
#include "analysis/time/thread_account.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "store/vocabulary.h"

enum { ROW_BUDGET = 400, BRANCH_LIMIT = 32, FEWEST_KEPT = 4, FIXED_COLUMNS = 2 };
enum { OPEN_ROWS = 16, OPEN_THREADS = 8, THREAD_FUNCTIONS = 10, HEADING_LIMIT = 24 };

/*
 * With more runs than this, giving each the rows of all the others would make the page too
 * large.
 */
enum { COMMON_ROWS_RUN_LIMIT = 5 };

/* A note appears if the samples cover less than this share of the elapsed time. */
#define MOSTLY_SAMPLED 0.9

typedef struct {
    Page *page;
    const Places *places;
    Grid grid;
    LIST(const Place *) shown; /* the place of each row; NULL for a row that stands for several */

    /* The place_key() of each place that a finding names, or that has a row in another run. */
    Interner required;

    bool has_folded;
} Tree;

/* Tells whether the samples miss so much of the run that its time here would puzzle a reader. */
static bool is_partly_sampled(Run *run, const Places *places)
{
    const Account *account = thread_account(run, places->source);
    return account && !account->is_measured &&
           places->run.seconds < MOSTLY_SAMPLED * source_elapsed(run, places->source);
}

static const Column *columns_for(Pool *pool, const Places *places, const char *time_heading)
{
    Column *columns = NEW_ARRAY(pool, Column, FIXED_COLUMNS + places->categories.count + 1);
    columns[0] = (Column){"place", "Place", UNIT_TEXT};
    columns[1] =
        (Column){"seconds", time_heading, UNIT_SECONDS,
                 "For a process, a node or the run, this is the time of its longest thread."};
    for (size_t i = 0; i < places->categories.count; i++)
        columns[FIXED_COLUMNS + i] =
            (Column){fragment_of(pool, "percent", places->categories.items[i]),
                     format_name(pool, places->categories.items[i], HEADING_LIMIT), UNIT_PERCENT};
    return columns;
}

/*
 * If the user's own libraries add categories, the categories without any time are left out for
 * room.
 */
static const char *layout_for(Pool *pool, const Places *places, const Column *columns)
{
    Text layout = text_new(pool);
    text_add(&layout, "place seconds*");
    for (size_t i = 0; i < places->categories.count; i++)
        if (places->categories.count <= CATEGORY_COUNT || places->run.percents[i] != 0)
            text_join(&layout, " ", columns[FIXED_COLUMNS + i].key);
    return layout.data;
}

static const char *kind_of(const Place *place)
{
    static const char *const kinds[] = {"run", "node", "process", "thread"};
    return place->level == PLACE_PROCESS && place->is_rank ? "rank" : kinds[place->level];
}

static const char *name_of(Page *page, const Place *place)
{
    Message name = {pool_printf(page->pool, "place.%s", kind_of(place)),
                    {{"name", UNIT_TEXT, TEXT(place->name)},
                     {"number", UNIT_ID, NUMBER(place->number)},
                     {"main", UNIT_ID, NUMBER(place->is_main ? 1 : MISSING)}}};
    return words_text(page->words, &name);
}

static Row *add_row(Tree *tree, const Place *place, const char *name, int depth)
{
    Strings categories = tree->places->categories;
    Value *cells = NEW_ARRAY(tree->page->pool, Value, FIXED_COLUMNS + categories.count);
    Part *parts = NEW_ARRAY(tree->page->pool, Part, categories.count);
    cells[0] = TEXT(name);
    cells[1] = NUMBER(place->seconds);
    for (size_t i = 0; i < categories.count; i++) {
        cells[FIXED_COLUMNS + i] = NUMBER(place->percents[i]);
        parts[i] = (Part){categories.items[i], category_colour(tree->page, categories.items[i]),
                          place->percents[i]};
    }
    Row *row = grid_add(&tree->grid, depth, (Values){cells, FIXED_COLUMNS + categories.count});
    PUSH(tree->page->pool, tree->shown, place->parent ? place : NULL);
    row->lower_bounds = known(tree->places->coverage.listed_percent) ? "percent-*" : NULL;
    row->parts = parts;
    row->part_count = categories.count;
    return row;
}

static bool is_asked_for(const ReportOptions *options, const Place *place)
{
    EACH (rank, options->ranks)
        if (place->level == PLACE_PROCESS && place->is_rank && place->number == (double)*rank)
            return true;
    EACH (thread, options->threads)
        if (place->level == PLACE_THREAD && place->number == (double)*thread)
            return true;
    EACH (part, place->parts)
        if (is_asked_for(options, *part))
            return true;
    return false;
}

typedef struct {
    size_t index;
    double work;
} Ranked;

static int by_falling_work(const void *left, const void *right)
{
    const Ranked *a = left, *b = right;
    return a->work != b->work ? COMPARE(b->work, a->work) : COMPARE(a->index, b->index);
}

static size_t clamp(size_t value, size_t least, size_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* How many of a place's parts get a row, if the place may take about `budget` rows in all. */
static size_t part_limit(const Place *place, size_t budget)
{
    return place->parts.items[0]->parts.count ? clamp(budget / 6, FEWEST_KEPT, BRANCH_LIMIT)
                                              : clamp(budget, FEWEST_KEPT, ROW_BUDGET / 3);
}

static size_t part_budget(const Place *place, size_t budget)
{
    size_t shown = clamp(place->parts.count, 1, part_limit(place, budget));
    return shown > 1 ? budget / shown : budget;
}

/* Tells for each part whether it gets a row: the first does, and those with most and least work. */
static bool *choose_parts(Pool *pool, const Places *places, const Place *place, size_t budget)
{
    size_t count = place->parts.count, limit = part_limit(place, budget);
    bool *is_kept = NEW_ARRAY(pool, bool, count);
    Ranked *ranked = NEW_ARRAY(pool, Ranked, count);
    for (size_t i = 0; i < count; i++) {
        ranked[i] = (Ranked){.index = i, .work = place_work(places, place->parts.items[i])};
        is_kept[i] = !i || count <= limit + 1;
    }
    qsort(ranked, count, sizeof *ranked, by_falling_work);
    for (size_t i = 0; i + 1 < limit && i < count; i++)
        is_kept[ranked[i % 2 ? count - 1 - i / 2 : i / 2].index] = true;
    pool_release(ranked);
    return is_kept;
}

/* A place has the same key in each run that has its host name and its rank, pid or tid. */
static uint64_t place_key(const Place *place)
{
    if (!place->parent)
        return 0;
    const uint64_t key[] = {place_key(place->parent),
                            hash_bytes(place->level == PLACE_NODE
                                           ? span_of(place->name ? place->name : "")
                                           : KEY(place->number))};
    return hash_bytes(KEY(key));
}

static void note_chosen(Tree *tree, const Places *places, const Place *place, size_t budget)
{
    uint64_t key = place_key(place);
    intern(&tree->required, KEY(key));
    if (!place->parts.count)
        return;
    const bool *is_kept = choose_parts(tree->page->pool, places, place, budget);
    for (size_t i = 0; i < place->parts.count; i++)
        if (is_kept[i])
            note_chosen(tree, places, place->parts.items[i], part_budget(place, budget));
}

static bool blames(Blame at, const Place *place)
{
    switch (place->level) {
    case PLACE_NODE:
        return at.host && same(at.host, place->name);
    case PLACE_PROCESS:
        return place->is_rank ? at.rank && *at.rank == place->number
                              : at.pid && (double)at.pid == place->number;
    case PLACE_THREAD:
        return at.thread && place_key(at.thread) == place_key(place);
    default:
        return false;
    }
}

/*
 * Notes each place that a finding names or that holds such a place. Returns whether there is any.
 */
static bool note_blamed(Tree *tree, Findings findings, const Place *place)
{
    bool is_blamed = false;
    EACH (finding, findings)
        is_blamed |= blames((*finding)->at, place);
    EACH (part, place->parts)
        is_blamed |= note_blamed(tree, findings, *part);
    if (is_blamed) {
        uint64_t key = place_key(place);
        intern(&tree->required, KEY(key));
    }
    return is_blamed;
}

/*
 * A place that has a row in one run needs one in the other runs too, or its figures would be
 * blank.
 */
static void note_other_runs(Tree *tree)
{
    Runs runs = tree->page->runs;
    for (size_t i = 0; i < runs.count && runs.count <= COMMON_ROWS_RUN_LIMIT; i++) {
        const Places *places = places_of(runs.items[i]);
        if (places && places != tree->places) {
            note_chosen(tree, places, &places->run, ROW_BUDGET);
            note_blamed(tree, diagnosis_of(runs.items[i])->findings, &places->run);
        }
    }
}

static bool is_required(const Tree *tree, const Place *place)
{
    if (!tree->required.keys.count)
        return false;
    uint64_t key = place_key(place);
    return intern_find(&tree->required, KEY(key)) != NOT_FOUND;
}

static void add_rest(Tree *tree, Place *const *parts, size_t count, int depth)
{
    Page *page = tree->page;
    Message name = {pool_printf(page->pool, "place.more-%s", kind_of(parts[0])),
                    {{"count", UNIT_COUNT, NUMBER(count)}}};
    add_row(tree, places_merge(page->pool, tree->places, parts, count),
            words_text(page->words, &name), depth)
        ->is_rest = true;
    tree->has_folded = true;
}

/* A row starts open if that adds few rows, and if it is a node or has no siblings. */
static bool is_small(const Place *place)
{
    size_t siblings = place->parent->parts.count;
    return (siblings == 1 || place->level == PLACE_NODE) &&
           siblings * place->parts.count <= OPEN_ROWS;
}

static void add_place(Tree *tree, const Place *place, int depth, size_t budget)
{
    Page *page = tree->page;
    Row *row = add_row(tree, place, name_of(page, place), depth);
    row->is_open = !place->parent || is_small(place);
    row->id = pool_printf(page->pool, "place-%s-%lld", kind_of(place), (long long)place->id);
    if (!place->parts.count || (place->level == PLACE_PROCESS && tree->places->are_mixed))
        return;
    const bool *is_kept = choose_parts(page->pool, tree->places, place, budget);
    LIST(Place *) rest = {0};
    for (size_t i = 0; i < place->parts.count; i++) {
        Place *part = place->parts.items[i];
        if (is_kept[i] || is_asked_for(page->options, part) || is_required(tree, part))
            add_place(tree, part, depth + 1, part_budget(place, budget));
        else
            PUSH(page->pool, rest, part);
    }
    if (rest.count)
        add_rest(tree, rest.items, rest.count, depth + 1);
}

static void open_thread(Tree *tree, size_t row)
{
    Page *page = tree->page;
    const Table *table = table_of(page->run, &thread_functions_table, tree->shown.items[row]->id);
    Grid grid = grid_of(page, table, THREAD_FUNCTIONS);
    grid.full_bar = 100;
    grid.hides_rest = true; /* The store keeps only a thread's hottest functions. */
    if (grid.rows.count)
        grid_draw(&grid, grid_details(&tree->grid, row), "thread_functions",
                  "function module self_percent* self_seconds");
}

/*
 * Adds the table of functions to the first thread, the threads that worked most and least, and
 * those that the user asked for.
 */
static void open_threads(Tree *tree, Node *panel)
{
    Page *page = tree->page;
    if (thread_functions_source(page->run) != tree->places->source)
        return;
    LIST(Ranked) threads = {0};
    for (size_t row = 0; row < tree->shown.count; row++) {
        const Place *place = tree->shown.items[row];
        if (place && place->level == PLACE_THREAD)
            PUSH(page->pool, threads, (Ranked){row, place_work(tree->places, place)});
    }
    size_t first = threads.count ? threads.items[0].index : 0;
    SORT(threads, by_falling_work);
    for (size_t i = 0; i < threads.count; i++) {
        size_t row = threads.items[i].index;
        const Place *thread = tree->shown.items[row];
        if (threads.count <= OPEN_THREADS || row == first || i < OPEN_THREADS / 2 ||
            threads.count - i < OPEN_THREADS / 2 || is_asked_for(page->options, thread) ||
            (thread->is_main && is_asked_for(page->options, thread->parent)))
            open_thread(tree, row);
    }
    if (threads.count > OPEN_THREADS)
        add_note(page, panel, (Message){"threads.opened"});
}

static void add_whole(Page *page, Node *panel, const Places *places)
{
    Part *parts = NEW_ARRAY(page->pool, Part, places->categories.count);
    for (size_t i = 0; i < places->categories.count; i++)
        parts[i] =
            (Part){places->categories.items[i], category_colour(page, places->categories.items[i]),
                   places->run.percents[i]};
    add_shares(page, panel, UNIT_PERCENT, parts, places->categories.count)->whole =
        places->run.seconds;
}

Node *add_place_tree(Page *page, const Places *places)
{
    Node *panel = add_panel(page, "categorization", "Detailed Application Categorization", WIDE,
                            places->source);
    bool is_partial = is_partly_sampled(page->run, places);
    if (is_partial)
        add_note(page, panel,
                 (Message){"place.sampled",
                           {{"sampled", UNIT_SECONDS, NUMBER(places->run.seconds)},
                            {"elapsed", UNIT_SECONDS,
                             NUMBER(source_elapsed(page->run, places->source))}}});
    add_whole(page, panel, places);
    const Column *columns = columns_for(page->pool, places, is_partial ? "Sampled time" : "Time");
    Tree tree = {.page = page,
                 .places = places,
                 .grid = grid_new(page, columns),
                 .required = {.pool = page->pool}};
    note_blamed(&tree, diagnosis_of(page->run)->findings, &places->run);
    note_other_runs(&tree);
    add_place(&tree, &places->run, 0, ROW_BUDGET);
    grid_draw(&tree.grid, panel, "categorization", layout_for(page->pool, places, columns));
    open_threads(&tree, panel);
    if (places->are_mixed)
        add_note(page, panel, (Message){"place.mixed"});
    if (tree.has_folded)
        add_note(page, panel, (Message){"place.folded"});
    return panel;
}
