#include "render/report.h"

#include "analysis/history/run_list.h"
#include "analysis/part.h"
#include "analysis/time/length.h"
#include "base/text.h"
#include "base/version.h"
#include "render/blocks/grid.h"
#include "render/blocks/lay_out.h"
#include "render/format.h"
#include "render/links.h"
#include "render/sides/sides.h"
#include "render/tabs/pages.h"

enum { INDEX_LIMIT = 1000 };

static void add_detail(Page *page, Node *heading, Message message)
{
    if (value_is_known(message.arguments[0].value))
        words_write(page->words, node_add(heading, "detail", NULL), &message);
}

static void describe_run(Page *page, Node *heading)
{
    Run *run = page->run;
    Text tools = text_new(page->pool);
    EACH (source, run->sources)
        if (!strstr(tools.data, source_title(source)))
            text_join(&tools, ", ", source_title(source));
    double wall = run_duration(run);
    add_detail(page, heading,
               (Message){"head.plain",
                         {{"it", UNIT_TEXT, TEXT(same(run->app, run->label) ? NULL : run->app)}}});
    add_detail(page, heading, (Message){"head.plain", {{"it", UNIT_SECONDS, NUMBER(wall)}}});
    add_detail(page, heading, part_message(run, "part.head"));
    add_detail(page, heading,
               (Message){"head.ranks",
                         {{"ranks", UNIT_COUNT, NUMBER(metric_value(run, METRIC_RANKS))},
                          {"hosts", UNIT_COUNT, NUMBER(metric_value(run, METRIC_HOSTS))}}});
    add_detail(page, heading,
               (Message){"head.threads",
                         {{"threads", UNIT_COUNT, NUMBER(metric_value(run, METRIC_THREADS))}}});
    add_detail(page, heading, (Message){"head.job", {{"job", UNIT_TEXT, TEXT(run->job)}}});
    add_detail(
        page, heading,
        (Message){"head.plain", {{"it", UNIT_TEXT, TEXT(format_date(page->pool, run->started))}}});
    add_detail(
        page, heading,
        (Message){"head.tools", {{"tools", UNIT_TEXT, TEXT(tools.length ? tools.data : NULL)}}});
}

static void describe_sides(Page *page, Node *heading)
{
    EACH (side, page->options->comparison->sides) {
        bool has_tabs = page->options->focus == FOCUS_COMPARISON;
        if (side->runs.count > 1)
            add_detail(
                page, heading,
                (Message){"head.side",
                          {{"side", UNIT_TEXT, TEXT(side->label)},
                           {"runs", UNIT_COUNT, NUMBER(side->runs.count)},
                           {"typical", UNIT_TEXT, TEXT(has_tabs ? side->typical->label : NULL)}}});
    }
}

static void draw_heading(Page *page, Node *root, Runs runs)
{
    const char *title = page->options->title;
    const Comparison *comparison = page->options->comparison;
    bool is_one_job = comparison && comparison->options.is_one_job;
    Message several = {is_one_job ? "head.one-job" : "head.runs",
                       {{"runs", UNIT_COUNT, NUMBER(runs.count)}}};
    if (!title)
        title = runs.count == 1 ? page->run->label : words_text(page->words, &several);
    Node *heading = node_add(root, "heading", NULL);
    node_add(heading, "title", title);
    if (page->options->note)
        node_add(heading, "message", page->options->note);
    if (runs.count == 1)
        describe_run(page, heading);
    else if (page->options->focus != FOCUS_RUNS)
        describe_sides(page, heading);
    else if (runs.count <= REPORT_SIDE_LIMIT)
        EACH (run, runs)
            node_add(heading, "detail", (*run)->label);
}

Node *add_page(Node *root, const char *id, const char *title)
{
    Node *node = node_add(root, "page", NULL);
    node_set(node, "id", id);
    node_set(node, "title", title);
    return node;
}

/* A tab has a pool of its own, since its grids hold every row until it is laid out. */
static void draw_tab(Page page, Node *root, const PageSpec *spec, Runs runs, const CodeMatch *code)
{
    page.pool = pool_new();
    page.runs = runs;
    RunNodes drawn = {0};
    for (size_t i = 0; i < (spec->is_joint ? 1 : runs.count); i++) {
        page.run = runs.items[i];
        page.node = add_page(root, spec->id, spec->title);
        spec->draw(&page);
        PUSH(page.pool, drawn, (RunNode){.label = page.run->label, .node = page.node});
    }
    if (drawn.count > 1) {
        page.node = add_page(root, spec->id, spec->title);
        sides_merge(&page, page.node, drawn, code);
    }
    blocks_lay_out(&page, page.node);
    if (!page.node->children)
        node_remove(page.node);
    pool_free(page.pool);
}

/*
 * Returns the page whose verdict is about all the runs, and which therefore comes first, or NULL.
 * Runs that differ in more than was meant have no such verdict, unless the user asked for a
 * comparison.
 */
static const PageSpec *leading_page(const ReportOptions *options)
{
    const Comparison *comparison = options->comparison;
    if (options->check)
        return &check_page;
    if (!comparison)
        return NULL;
    if (comparison->scaling && (options->focus == FOCUS_RUNS || !comparison->scaling->is_guess))
        return &scaling_page;
    bool is_sound = !comparison->refusal.key && !comparison->is_confounded;
    return is_sound || options->focus != FOCUS_RUNS ? &compare_page : NULL;
}

static void draw_tabs(Page *page, Node *root, Runs runs)
{
    Focus focus = page->options->focus;
    const PageSpec *lead = leading_page(page->options);
    node_set_flag(root, "tells-runs", lead && focus == FOCUS_RUNS);
    if (lead)
        draw_tab(*page, root, lead, runs, NULL);
    bool joins_runs = runs.count > 1 && focus != FOCUS_ONLY_COMPARISON;
    const CodeMatch *code = joins_runs ? code_match_of(page->pool, runs) : NULL;
    for (const PageSpec *const *spec = pages; *spec && focus != FOCUS_RUNS; spec++)
        if ((*spec)->is_joint && *spec != lead)
            draw_tab(*page, root, *spec, runs, code);
    for (const PageSpec *const *spec = pages; *spec && focus != FOCUS_ONLY_COMPARISON; spec++)
        if (!(*spec)->is_joint || (focus == FOCUS_RUNS && *spec != lead))
            draw_tab(*page, root, *spec, runs, code);
}

static void draw_index(Page *page, Node *root, Runs runs)
{
    page->node = add_page(root, "index", "Runs");
    Node *panel = add_panel(page, "runs", "Runs", WIDE, NULL);
    Grid grid = grid_new(page, run_list_columns);
    grid.is_cut = runs.count > INDEX_LIMIT;
    for (size_t i = 0; i < runs.count && i < INDEX_LIMIT; i++)
        grid_add(&grid, 0, (Values){run_list_row(runs.items[i]), columns_count(run_list_columns)});
    add_note(page, panel,
             (Message){"index.only",
                       {{"limit", UNIT_COUNT, NUMBER(REPORT_SIDE_LIMIT)},
                        {"shown", UNIT_COUNT,
                         NUMBER(runs.count > INDEX_LIMIT ? INDEX_LIMIT : MISSING)}}});
    grid_draw(&grid, panel, "runs",
              "label id started app user job ranks wall_seconds* formats tags");
    blocks_lay_out(page, panel);
}

Node *report_new(void)
{
    xmlDoc *document = allocated(xmlNewDoc((const xmlChar *)"1.0"));
    document->dict = allocated(xmlDictCreate()); /* so that each name is stored only once */
    Node *root = allocated(xmlNewDocNode(document, NULL, (const xmlChar *)"report", NULL));
    xmlDocSetRootElement(document, root);
    node_set(root, "format", "1");
    node_set(root, "generator", "hpcbrief " HPCBRIEF_VERSION);
    return root;
}

xmlDoc *report_build(Runs runs, const ReportOptions *options)
{
    Node *root = report_new();
    Pool *pool = pool_new();
    Words *words = words_load(pool);
    Page page = {pool, runs.items[0], words, options};
    draw_heading(&page, root, runs);
    if (runs.count > REPORT_SIDE_LIMIT)
        draw_index(&page, root, runs);
    else
        draw_tabs(&page, root, runs);
    if (runs.count > 1)
        sides_finish(&page, root);
    links_repair(pool, root);
    words_free(words);
    pool_free(pool);
    return root->doc;
}
