/* The Loops tab. Each hot loop has a row, which opens to what the processor model says about it. */
#include "analysis/code/attainable.h"
#include "base/order.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/blocks/suggestion.h"
#include "render/format.h"
#include "render/panels/code.h"
#include "render/panels/compilation.h"
#include "render/panels/loop_text.h"
#include "render/tabs/pages.h"

enum { LOOP_ROWS = 100, OPENING_LOOPS = 50, PATH_ROWS = 8, FUNCTION_NAME_LIMIT = 200 };

/* Returns text such as "2 of stride 1, 1 indirect", or NULL if no strides are known. */
static const char *strides_of(Page *page, const LoopModel *model)
{
    static const char *const kinds[STRIDE_COUNT] = {
        "of stride 0", "of stride 1", "of a larger stride", "of unknown stride", "indirect"};
    Text text = text_new(page->pool);
    for (Stride stride = 0; stride < STRIDE_COUNT; stride++)
        if (model->strides[stride] > 0)
            text_join(&text, ", ",
                      pool_printf(page->pool, "%.3g %s", model->strides[stride], kinds[stride]));
    return text.length ? text.data : NULL;
}

static void add_cycles(Page *page, Node *parent, const LoopModel *model)
{
    static const Column columns[] = {
        {"variant", "One iteration", UNIT_TEXT},
        {"cycles", "Cycles", UNIT_NUMBER},
        {NULL},
    };
    if (!known(model->cycles))
        return;
    Grid grid = grid_new(page, columns);
    grid_add(&grid, 0, VALUES(TEXT("As compiled"), NUMBER(model->cycles)))->colour =
        series_colour(0);
    size_t first = column_index(loops_table.columns, "speedup_no_scalar_integer");
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++)
        if (known(model->speedups[change]))
            grid_add(&grid, 0,
                     VALUES(TEXT(loops_table.columns[first + change].heading),
                            NUMBER(model->cycles / model->speedups[change])));
    grid_draw(&grid, parent, "loop_cycles", "variant cycles*");
}

static Argument count_if_any(const char *name, double count)
{
    return (Argument){name, UNIT_COUNT, NUMBER(count > 0 ? count : MISSING)};
}

static void add_code_facts(Page *page, Node *facts, const LoopBody *body)
{
    Message code = {"loop.code",
                    {count_if_any("vectorised", body->is_vectorised),
                     count_if_any("bits", body->vector_bits),
                     count_if_any("operations", body->operations),
                     count_if_any("divisions", body->divisions),
                     count_if_any("gathers", body->gathers),
                     count_if_any("recurrence", body->has_recurrence),
                     {"callee", UNIT_CODE, TEXT(body->callee)}}};
    add_fact(facts, "Code", words_text(page->words, &code));
    if (body->copies > 1)
        add_fact(facts, "Copies",
                 words_text(
                     page->words,
                     &(Message){
                         "loop.copies",
                         {count_if_any("copies", body->copies),
                          count_if_any("unused", body->is_vectorised ? 0 : body->vector_copies)}}));
}

static void add_description(Page *page, Node *parent, const Loop *loop)
{
    const char *name = loop->function_name;
    Message place = {"loop.place",
                     {{"level", UNIT_TEXT, TEXT(loop->level)},
                      {"parent", UNIT_ID, NUMBER(loop->parent ? loop->parent->number : MISSING)},
                      {"function", UNIT_TEXT,
                       TEXT(name ? format_text(page->pool, name, FUNCTION_NAME_LIMIT) : NULL)},
                      {"module", UNIT_TEXT, TEXT(loop->module)}}};
    Message body = {
        "loop.body",
        {{"paths", UNIT_COUNT, NUMBER(loop->path_count)},
         {"instructions", UNIT_NUMBER, NUMBER(loop->model.instructions)},
         {"calls", UNIT_NUMBER, NUMBER(loop->model.calls > 0 ? loop->model.calls : MISSING)},
         {"unrolling", UNIT_TEXT, TEXT(loop->unrolling)}}};
    Node *facts = add_facts(parent);
    add_fact(facts, "Place", words_text(page->words, &place));
    if (known(loop->path_count))
        add_fact(facts, "Body", words_text(page->words, &body));
    if (loop->body)
        add_code_facts(page, facts, loop->body);
    add_fact(facts, "Iterations", format_number(page->pool, UNIT_NUMBER, loop->iterations));
    add_fact(facts, "Bottleneck", loop->model.bottleneck);
    add_fact(facts, "Memory streams", strides_of(page, &loop->model));
    if (loop->body)
        add_fact(facts, "Largest stride",
                 format_number(page->pool, UNIT_BYTES, loop->body->stride_bytes));
    add_fact(facts, "Compiled with", loop->compiler ? short_flags(page, loop->compiler) : NULL);
}

static void add_paths(Page *page, Node *parent, const Loop *loop)
{
    const Table *paths = table_of(page->run, &loop_paths_table, loop->id);
    Grid grid = grid_of(page, paths, PATH_ROWS);
    grid_draw(&grid, parent, "loop_paths",
              "path cycles* instructions vector_percent speedup_fully_vectorised bottleneck");
}

static void add_details(Page *page, Node *row, const Loop *loop)
{
    add_description(page, row, loop);
    add_cycles(page, row, &loop->model);
    if (loop->paths.count > 1)
        add_paths(page, row, loop);
    add_loop_text(page, row, loop);
}

/*
 * Returns the table's columns, changed so that the first holds the loop's name, and with one more
 * for its time.
 */
static Column *page_columns(Page *page)
{
    size_t width = columns_count(loops_table.columns);
    Column *columns = NEW_ARRAY(page->pool, Column, width + 2);
    memcpy(columns, loops_table.columns, width * sizeof *columns);
    columns[0].unit = UNIT_TEXT;
    columns[width] =
        (Column){.key = "seconds",
                 .heading = "Time",
                 .unit = UNIT_SECONDS,
                 .help = "The time without inner loops, in the thread that spent most time there."};
    return columns;
}

static void add_row(Grid *grid, const Value *values, const Loop *loop, bool has_fragment)
{
    Page *page = grid->page;
    size_t width = columns_count(loops_table.columns);
    Value *cells = memcpy(NEW_ARRAY(page->pool, Value, width + 1), values, width * sizeof *cells);
    cells[0] = TEXT(loop_name(page, loop));
    cells[width] = NUMBER(loop_seconds(loop));
    PUSH(page->pool, grid->rows, (Row){.cells = cells});
    Row *row = &LAST(grid->rows);
    row->loop = loop;
    row->id = has_fragment ? loop_fragment(page, loop) : NULL;
    row->link = has_fragment ? NULL : loop_fragment(page, loop);
}

static void mark_points(bool *is_point, const Loops *loops, const Curve *curve)
{
    for (size_t i = 0; i < curve->count && i < CURVE_POINTS; i++)
        is_point[curve->items[i].loop - loops->all.items] = true;
}

/*
 * The longest loop comes first. A loop on a curve of speedups is never folded, since its point
 * links to its row.
 */
static Grid loop_grid(Page *page, const Loops *loops, bool has_fragments)
{
    bool *is_point = NEW_ARRAY(page->pool, bool, loops->all.count);
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++) {
        mark_points(is_point, loops, speedup_curve(page->run, loops->source, change));
        mark_points(is_point, loops, attainable_curve(page->run, loops->source, change));
    }
    double *seconds = NEW_ARRAY(page->pool, double, loops->all.count);
    for (size_t i = 0; i < loops->all.count; i++)
        seconds[i] = loop_seconds(&loops->all.items[i]);
    const size_t *order = order_falling(page->pool, seconds, loops->all.count);
    const Table *table = table_of(page->run, &loops_table, 0);
    Grid grid = grid_new(page, page_columns(page));
    grid.colour = series_colour(0);
    for (size_t i = 0; i < loops->all.count; i++) {
        add_row(&grid, table->rows.items[order[i]], &loops->all.items[order[i]], has_fragments);
        LAST(grid.rows).is_minor = i >= LOOP_ROWS && !is_point[order[i]];
    }
    return grid;
}

static const char *main_columns(const Loops *loops)
{
    const Loop *hottest = loops->all.items;
    if (known(loop_seconds(hottest)))
        return "seconds* self_percent";
    return known(hottest->self_percent) ? "self_percent*" : "cycles*";
}

static void add_index(Page *page, Node *parent, const Loops *loops)
{
    Grid grid = loop_grid(page, loops, true);
    grid.is_tree = true;
    grid.rows.items[0].is_open = true;
    grid_draw(
        &grid, parent, "loops",
        pool_printf(page->pool,
                    "id:source function %s inclusive_percent vector_percent:code width_percent "
                    "speedup_no_scalar_integer speedup_fp_vectorised speedup_fully_vectorised "
                    "speedup_only_fp array_access_efficiency",
                    main_columns(loops)));
    for (size_t i = 0; i < loops->all.count; i++)
        if (i < OPENING_LOOPS || grid.rows.items[i].is_named)
            add_details(page, grid_details(&grid, i), grid.rows.items[i].loop);
}

static void add_other_view(Page *page, Node *views, const char *title, const char *name,
                           const char *layout)
{
    Grid grid = loop_grid(page, loops_of(page->run), false);
    grid_draw(&grid, add_keyed_view(views, name, title), name, layout);
}

static void draw(Page *page)
{
    const Loops *loops = loops_of(page->run);
    if (!loops && has_unread_binaries(page))
        note_unread_binaries(page, add_panel(page, "no-loops", "Loops", WIDE, NULL));
    if (!loops)
        return;
    Node *panel = add_panel(page, "loop-index", "Loops", WIDE, loops->source);
    Node *views = add_views(panel, NULL);
    add_index(page, add_keyed_view(views, "loops", "Vectorisation"), loops);
    bool has_strides = false, has_threads = false, has_models = false;
    EACH (loop, loops->all) {
        has_strides |= known(loop->access_efficiency);
        has_threads |= loop->threads > 1;
        has_models |= loop->is_modelled;
    }
    if (has_strides)
        add_other_view(
            page, views, "Strides and paths", "loop_strides",
            "id:source level self_percent* paths cycles array_access_efficiency stride_0 "
            "stride_1 stride_n stride_unknown stride_indirect stride_bytes divisions gathers");
    if (has_threads)
        add_other_view(page, views, "Threads", "loop_threads",
                       pool_printf(page->pool,
                                   "id:source level %s self_seconds threads min_seconds "
                                   "mean_seconds deviation_percent",
                                   main_columns(loops)));
    note_unread_binaries(page, panel);
    if (loops->has_bodies && !table_of(page->run, &loop_instructions_table, 0)->rows.count)
        add_note(page, panel, (Message){"loops.no-source"});
    if (!has_models)
        add_missing(page, panel, suggestion_message(page, "loops.no-model"));
    const Loop *hottest = loops->all.items;
    if (!known(hottest->self_percent))
        add_missing(page, panel,
                    (Message){known(hottest->self_seconds) ? "loops.no-share" : "loops.no-time"});
    if (loops->all.count > OPENING_LOOPS)
        add_note(page, panel,
                 (Message){"loops.bounded", {{"count", UNIT_COUNT, NUMBER(OPENING_LOOPS)}}});
}

const PageSpec loops_page = {"loops", "Loops", draw};
