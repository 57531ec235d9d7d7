/* The About tab: where the figures come from, and what they mean. */
#include "analysis/calls/calls.h"
#include "analysis/time/job.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/blocks/rank_chart.h"
#include "render/format.h"
#include "render/panels/nodes.h"
#include "render/panels/properties.h"
#include "render/tabs/pages.h"
#include "store/vocabulary.h"

enum { FIRST_HOSTS = 7, HOST_LIMIT = 200, WITHHELD_LIMIT = 8000, SLOTS = 64 };

static void add_sources(Page *page)
{
    static const Column columns[] = {
        {"path", "File", UNIT_TEXT},
        {"format", "Format", UNIT_TEXT},
        {"tool", "Tool", UNIT_TEXT},
        {NULL},
    };
    Node *panel = add_panel(page, "sources", "Sources", MAJOR, NULL);
    Grid grid = grid_new(page, columns);
    EACH (source, page->run->sources)
        grid_add(&grid, 0, VALUES(TEXT(source->path), TEXT(source->format), TEXT(source->tool)));
    grid_draw(&grid, panel, "sources", "path format tool");
    Node *facts = add_facts(panel);
    add_fact(facts, "Run ID", page->run->id);
    add_properties(page, facts, SECTION_TOOL);
    EACH (warning, page->run->warnings)
        node_set(node_add(panel, "note", warning->text), "kind", "warning");
}

static void add_executable(Page *page)
{
    Node *panel = add_panel(page, "executable", "Executable Info", MINOR, NULL);
    Node *facts = add_facts(panel);
    add_properties(page, facts, SECTION_EXECUTABLE);
    if (!facts->children)
        node_remove(panel);
}

static void add_hosts(Page *page)
{
    const Table *hosts = table_of(page->run, &hosts_table, 0);
    if (!hosts->rows.count)
        return;
    Node *panel = add_panel(page, "host-list", "Host List", HALF, hosts->source);
    add_table(page, panel, hosts, FIRST_HOSTS, "host processes ranks");
    if (hosts->rows.count > FIRST_HOSTS + 1)
        add_table(page, add_fold(panel, "The longer list"), hosts, HOST_LIMIT,
                  "host processes ranks");
    note_cut_hosts(page, panel, hosts->source);
}

static const char *withheld_names(Page *page)
{
    const Table *table = table_of(page->run, &properties_table, 0);
    Text names = text_new(page->pool);
    for (size_t row = 0; row < table->rows.count; row++)
        if (same(table_text(table, row, "section"), SECTION_ENVIRONMENT) &&
            !table_text(table, row, "value"))
            text_join(&names, ", ", table_text(table, row, "key"));
    return names.length ? format_text(page->pool, names.data, WITHHELD_LIMIT) : NULL;
}

static void add_environment(Page *page)
{
    Node *panel = add_panel(page, "environment", "Environment", WIDE, NULL);
    Node *facts = add_facts(add_fold(panel, "Variables that bear on performance"));
    add_properties(page, facts, SECTION_ENVIRONMENT);
    const char *withheld = withheld_names(page);
    if (withheld)
        add_note(page, add_fold(panel, "Variables whose values were left out"),
                 (Message){"environment.withheld", {{"names", UNIT_TEXT, TEXT(withheld)}}});
    if (facts->children)
        return;
    node_remove(facts->parent);
    if (!withheld && timed_calls_source(page->run))
        add_missing(page, panel, (Message){"environment.missing"});
    else if (!withheld)
        node_remove(panel);
}

static const double *column_values(Page *page, const Table *table, const char *key)
{
    double *values = NEW_ARRAY(page->pool, double, table->rows.count);
    for (size_t row = 0; row < table->rows.count; row++)
        values[row] = table_number(table, row, key);
    return values;
}

static void add_cost_chart(Page *page, Node *views, const Table *costs, const char *key)
{
    const Column *column = &costs->spec->columns[column_index(costs->spec->columns, key)];
    if (!(table_sum(costs, key) > 0))
        return;
    RankChart chart =
        add_rank_chart(page, add_keyed_view(views, key, column->heading), column->heading,
                       column->unit, balance_of(page->run, 0), BY_RANK, SLOTS);
    rank_chart_series(&chart, column->heading, "plain",
                      chart.ranks_per_slot > 1 ? MARK_LINE : MARK_STACK,
                      column_values(page, costs, key));
}

static void add_developer_info(Page *page)
{
    const Table *costs = table_of(page->run, &tool_costs_table, 0);
    const Balance *balance = balance_of(page->run, 0);
    if (!balance || costs->source != balance->source || costs->rows.count != balance->ranks.count)
        return;
    Node *panel = add_panel(page, "developer-info", "Developer Info", HALF, costs->source);
    Node *views = add_views(panel, NULL);
    add_cost_chart(page, views, costs, "entries");
    add_cost_chart(page, views, costs, "log_seconds");
    add_cost_chart(page, views, costs, "report_seconds");
    if (!views->children)
        node_remove(panel);
}

static void draw(Page *page)
{
    add_sources(page);
    add_executable(page);
    add_hosts(page);
    add_developer_info(page);
    add_environment(page);
    node_add(add_panel(page, "glossary", "How each figure is computed", WIDE, NULL), "glossary",
             NULL);
}

const PageSpec about_page = {"about", "About", draw};
