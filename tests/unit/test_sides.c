#include <libxml/xpath.h>

#include "render/blocks/chart.h"
#include "render/blocks/grid.h"
#include "render/blocks/lay_out.h"
#include "render/sides/sides.h"
#include "tests/unit/support.h"

typedef void Draw(Page *page, Node *panel, size_t run);

typedef struct {
    Pool *pool;
    xmlDoc *document;
} Merged;

/* A report of one panel, which `draw` fills for the runs "a", "b" and so on. */
static Merged merge(Fixture *fixture, size_t runs, Draw *draw)
{
    xmlDoc *document = xmlNewDoc((const xmlChar *)"1.0");
    Node *root = xmlNewDocNode(document, NULL, (const xmlChar *)"report", NULL);
    xmlDocSetRootElement(document, root);
    Words *words = words_load(fixture->pool);
    Page page = {fixture->pool, .words = words};
    RunNodes sides = {0};
    for (size_t run = 0; run < runs; run++) {
        page.node = node_add(root, "page", NULL);
        draw(&page, add_panel(&page, "panel", "Panel", HALF, NULL), run);
        PUSH(page.pool, sides,
             (RunNode){pool_printf(page.pool, "%c", (int)('a' + run)), page.node});
    }
    sides_merge(&page, node_add(root, "page", NULL), sides, NULL);
    blocks_lay_out(&page, root);
    sides_finish(&page, root);
    words_free(words);
    return (Merged){fixture->pool, document};
}

/* The text of what a path selects, with | between. */
static const char *at(Merged merged, const char *path)
{
    xmlXPathContext *context = xmlXPathNewContext(merged.document);
    xmlXPathObject *found = xmlXPathEvalExpression((const xmlChar *)path, context);
    Text text = text_new(merged.pool);
    for (int i = 0; i < xmlXPathNodeSetGetLength(found->nodesetval); i++) {
        xmlChar *content = xmlNodeGetContent(found->nodesetval->nodeTab[i]);
        text_printf(&text, "%s%s", i ? "|" : "", (const char *)content);
        xmlFree(content);
    }
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return text.data;
}

static void draw_facts(Page *page, Node *panel, size_t run)
{
    Node *facts = add_facts(panel);
    add_fact(facts, "Compiler", run ? "clang 17 -O3" : "gcc 12.2 -O2");
    add_fact(facts, "Job", run == 1 ? "42" : NULL);
    add_fact(facts, "Nodes", "2");
    add_note(page, panel, (Message){"always"});
    add_note(page, panel, (Message){run ? "later" : "first"});
}

static void facts_get_a_column_for_each_run(void **state)
{
    Merged merged = merge(*state, 3, draw_facts);
    assert_string_equal(at(merged, "//facts/side"), "a|b|c");
    assert_string_equal(at(merged, "//fact/@label"), "Compiler|Job|Nodes");
    assert_string_equal(at(merged, "//fact[1]/value"), "gcc 12.2 -O2|clang 17 -O3|same as b");
    assert_string_equal(at(merged, "//fact[2]/value"), "|42|");
    assert_string_equal(at(merged, "//fact[3]/value[@same]"), "2|2");
    assert_string_equal(at(merged, "//note"), "always|a: first|b, c: later");
    xmlFreeDoc(merged.document);
}

static const Column columns[] = {
    {"call", "Call", UNIT_CODE},
    {"bytes", "Size", UNIT_COUNT},
    {"calls", "Calls", UNIT_COUNT},
    {NULL},
};

static void draw_events(Page *page, Node *panel, size_t run)
{
    Grid grid = grid_new(page, columns);
    grid_add(&grid, 0, VALUES(TEXT("Send"), NUMBER(run ? 16 : 8), NUMBER(run ? 100 : 50)));
    grid_add(&grid, 0, VALUES(TEXT("Send"), NUMBER(run ? 8 : 16), NUMBER(20)))->id = "second";
    if (run)
        grid_add(&grid, 0, VALUES(TEXT("Wait"), NUMBER(0), NUMBER(1)));
    grid.key_columns = 2;
    grid_draw(&grid, panel, "events", "call bytes calls*");
    Node *box = node_add(panel, "novelty", NULL);
    node_set(box, "id", "box");
    node_set(node_add(box, "a", NULL), "to", "second");
    node_set(node_add(box, "a", NULL), "to", "box");
    node_set(node_add(box, "a", NULL), "to", "panel");
    node_set(node_add(box, "a", NULL), "to", "nowhere");
}

static void rows_are_joined_by_their_key_columns(void **state)
{
    Merged merged = merge(*state, 2, draw_events);
    assert_string_equal(at(merged, "//column/@side"), "a|b");
    assert_string_equal(at(merged, "//row/cell"), "Send|16|20|100|Send|8|50|20|Wait|0||1");
    assert_string_equal(at(merged, "//row[position() < 3]//bar/@width"), "20|100|50|20");
    xmlFreeDoc(merged.document);
}

static void links_follow_their_targets(void **state)
{
    Merged merged = merge(*state, 2, draw_events);
    assert_string_equal(at(merged, "//@id"), "panel|second.1|second.2|box.1|box.2");
    assert_string_equal(at(merged, "//side[@label = 'b']//@to"), "second.2|box.2|panel");
    xmlFreeDoc(merged.document);
}

static void draw_keyed(Page *page, Node *panel, size_t run)
{
    Grid grid = grid_new(page, columns);
    Row *row = grid_add(&grid, 0, VALUES(TEXT("Loop 1"), NUMBER(0), NUMBER(run + 1)));
    row->key = run ? "b.c:9" : "a.c:1";
    row = grid_add(&grid, 0, VALUES(TEXT("Loop 2"), NUMBER(0), NUMBER(run + 5)));
    row->key = run ? "a.c:1" : "b.c:9";
    row->id = "loop";
    grid_draw(&grid, panel, "loops", "call calls*");
}

static void a_key_outweighs_the_first_cell(void **state)
{
    Merged merged = merge(*state, 2, draw_keyed);
    assert_string_equal(at(merged, "//row/cell[position() > 1]"), "1|6|5|2");
    xmlFreeDoc(merged.document);
}

static void draw_noted(Page *page, Node *panel, size_t run)
{
    Grid grid = grid_new(page, columns);
    grid_add(&grid, 0, VALUES(TEXT("Send"), NUMBER(8), NUMBER(run + 1)));
    grid_draw(&grid, panel, "noted", "call:calls bytes:calls calls*");
    if (run)
        add_note(page, add_fold(panel, "More"), (Message){"remark"});
}

static void nothing_of_one_run_speaks_for_another(void **state)
{
    Merged merged = merge(*state, 2, draw_noted);
    assert_string_equal(at(merged, "//row/cell[1]/@note"), "");
    assert_string_equal(at(merged, "//row/cell/@note"), "1|2");
    assert_string_equal(at(merged, "//fold/@title | //note"), "b: More|b: remark");
    xmlFreeDoc(merged.document);
}

static void draw_times(Page *page, Node *panel, size_t run)
{
    static const Column times[] = {
        {"name", "Name", UNIT_CODE},
        {"seconds", "Time", UNIT_SECONDS},
        {"min_seconds", "Min", UNIT_SECONDS},
        {"max_seconds", "Max", UNIT_SECONDS},
        {NULL},
    };
    Grid grid = grid_new(page, times);
    grid_add(&grid, 0, VALUES(TEXT("large"), NUMBER(0.9), NUMBER(0.1), NUMBER(run ? 2 : 0.9)));
    Row *row =
        grid_add(&grid, 0, VALUES(TEXT("small"), NUMBER(0.014), NUMBER(0.014), NUMBER(0.014)));
    row->lower_bounds = run ? "seconds" : NULL;
    grid_draw(&grid, panel, "times", "name seconds* min_seconds max_seconds");
}

static void one_row_rounds_alike_and_names_its_lower_bounds(void **state)
{
    Merged merged = merge(*state, 2, draw_times);
    assert_string_equal(at(merged, "//row[2]/cell"),
                        "small|0.01|at least 0.01|0.01|0.01|0.01|0.01");
    assert_string_equal(at(merged, "//cell[@lower-bound]/@exact"), "0.014");
    xmlFreeDoc(merged.document);
}

static void draw_charts(Page *page, Node *panel, size_t run)
{
    Chart *curve = add_chart(page, panel, "Curve", UNIT_COUNT, 1);
    curve->slots[0] = (Slot){"1", run ? "loop of b" : "loop of a"};
    chart_series(curve, "Gain", "plain", MARK_POINTS)->values[0] = 2;
    Chart *stack = add_chart(page, panel, "Stack", UNIT_COUNT, 2);
    chart_series(stack, run ? "y" : "x", series_colour(0), MARK_STACK)->values[0] = run ? 99 : 1;
    chart_series(stack, run ? "x" : "y", series_colour(1), MARK_STACK)->values[0] = 1;
}

static void charts_share_a_plot_or_a_scale(void **state)
{
    Merged merged = merge(*state, 2, draw_charts);
    assert_string_equal(at(merged, "//panel/chart/series/@name"), "a|b");
    assert_string_equal(at(merged, "//panel/chart//point"), "loop of a|loop of b");
    assert_string_equal(at(merged, "//side/chart/level[last()]"), "100|100");
    assert_string_equal(at(merged, "//side//series[@name = 'x']/@colour"), "series-1|series-1");
    xmlFreeDoc(merged.document);
}

static void draw_heavy(Page *page, Node *panel, size_t run)
{
    Grid grid = grid_new(page, columns);
    for (size_t row = 0; row < 1000; row++)
        grid_add(
            &grid, 0,
            VALUES(TEXT(pool_printf(page->pool, "f%zu", row)), NUMBER(run), NUMBER(1000 - row)));
    grid_draw(&grid, panel, "functions", "call calls* bytes");
}

static void twenty_runs_stay_within_bounds(void **state)
{
    Merged merged = merge(*state, 20, draw_heavy);
    assert_string_equal(at(merged, "/report[count(//*) < 50000]/page/panel/@id"), "panel");
    assert_string_equal(at(merged, "//panel/table/row[1]/cell[1]"), "f0");
    assert_contains(at(merged, "//panel/note"), "smaller rows are only in the tables of each run");
    assert_contains(at(merged, "//view/note"), "left out");
    assert_string_equal(at(merged, "//view[table][@title = 'a' or @title = 't']/@title"), "a|t");
    xmlFreeDoc(merged.document);
}

TESTS(TEST(facts_get_a_column_for_each_run), TEST(rows_are_joined_by_their_key_columns),
      TEST(links_follow_their_targets), TEST(a_key_outweighs_the_first_cell),
      TEST(nothing_of_one_run_speaks_for_another), TEST(charts_share_a_plot_or_a_scale),
      TEST(one_row_rounds_alike_and_names_its_lower_bounds), TEST(twenty_runs_stay_within_bounds))
