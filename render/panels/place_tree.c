#include "render/panels/place_tree.h"

#include "analysis/code/functions.h"
#include "analysis/code/thread_functions.h"
#include "analysis/time/length.h"
#include "analysis/time/thread_account.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "store/vocabulary.h"

enum { ROW_BUDGET = 400, BRANCH_LIMIT = 32, FEWEST_KEPT = 4, FIXED_COLUMNS = 2 };
enum { OPEN_ROWS = 16, OPEN_THREADS = 8, THREAD_FUNCTIONS = 10, HEADING_LIMIT = 24 };

#define MOSTLY_SAMPLED 0.9 /* of the elapsed time */

typedef struct {
    Page *page;
    const Places *places;
    Grid grid;
    LIST(const Place *) shown; /* by row; NULL for a row that stands for several */
    bool has_folded;
} Tree;

/* Whether the samples leave out so much of the run that its time here would puzzle a reader. */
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
    columns[1] = (Column){"seconds", time_heading, UNIT_SECONDS,
                          "A place's time is that of its longest part."};
    for (size_t i = 0; i < places->categories.count; i++)
        columns[FIXED_COLUMNS + i] =
            (Column){fragment_of(pool, "percent", places->categories.items[i]),
                     format_name(pool, places->categories.items[i], HEADING_LIMIT), UNIT_PERCENT};
    return columns;
}

/* Categories without any time make room for the user's own libraries. */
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

/* The most time that any innermost part of it spent outside the parallel runtimes. */
static double work_of(const Places *places, const Place *place)
{
    double most = MISSING;
    EACH (part, place->parts)
        most = fmax(most, work_of(places, *part));
    double waiting = place_waiting_percent(places, place);
    return place->parts.count ? most : known_or(place->seconds, place->weight) * (100 - waiting);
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

/* The first part, those that worked most and least, and those that were asked for. */
static bool *choose_parts(const Tree *tree, const Place *place, size_t limit)
{
    size_t count = place->parts.count;
    bool *is_kept = NEW_ARRAY(tree->page->pool, bool, count);
    Ranked *ranked = NEW_ARRAY(tree->page->pool, Ranked, count);
    for (size_t i = 0; i < count; i++) {
        ranked[i] = (Ranked){i, known_or(work_of(tree->places, place->parts.items[i]), 0)};
        is_kept[i] =
            !i || count <= limit + 1 || is_asked_for(tree->page->options, place->parts.items[i]);
    }
    qsort(ranked, count, sizeof *ranked, by_falling_work);
    for (size_t i = 0; i + 1 < limit && i < count; i++)
        is_kept[ranked[i % 2 ? count - 1 - i / 2 : i / 2].index] = true;
    return is_kept;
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

static size_t clamp(size_t value, size_t least, size_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* An only part opens if that adds few rows, and so do the nodes of a small job. */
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
    size_t limit = place->parts.items[0]->parts.count ? clamp(budget / 6, FEWEST_KEPT, BRANCH_LIMIT)
                                                      : clamp(budget, FEWEST_KEPT, ROW_BUDGET / 3);
    const bool *is_kept = choose_parts(tree, place, limit);
    LIST(Place *) rest = {0};
    for (size_t i = 0; i < place->parts.count; i++) {
        if (is_kept[i])
            add_place(tree, place->parts.items[i], depth + 1,
                      budget / clamp(place->parts.count, 1, limit));
        else
            PUSH(page->pool, rest, place->parts.items[i]);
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

/* The first thread, those that worked most and least, and those that were asked for. */
static void open_threads(Tree *tree, Node *panel)
{
    Page *page = tree->page;
    if (thread_functions_source(page->run) != tree->places->source)
        return;
    LIST(Ranked) threads = {0};
    for (size_t row = 0; row < tree->shown.count; row++) {
        const Place *place = tree->shown.items[row];
        if (place && place->level == PLACE_THREAD)
            PUSH(page->pool, threads, (Ranked){row, known_or(work_of(tree->places, place), 0)});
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
    Tree tree = {page, places, grid_new(page, columns)};
    add_place(&tree, &places->run, 0, ROW_BUDGET);
    grid_draw(&tree.grid, panel, "categorization", layout_for(page->pool, places, columns));
    open_threads(&tree, panel);
    if (places->are_mixed)
        add_note(page, panel, (Message){"place.mixed"});
    if (tree.has_folded)
        add_note(page, panel, (Message){"place.folded"});
    return panel;
}
