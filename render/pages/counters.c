/* The Counters tab: what follows from the counts, their trees, and the counts themselves. */
#include "analysis/counters.h"
#include "analysis/counters/tree.h"
#include "analysis/regions.h"
#include "render/grid.h"
#include "render/pages/pages.h"
#include "render/pages/regions.h"

enum { COUNTER_LIMIT = 200, SCOPE_LIMIT = 256, REGION_LIMIT = 60 };

/* A panel with a view for each domain that has something to show. */
typedef struct Subject Subject;
struct Subject {
    const char *id, *title;
    Width width;
    bool is_by_domain;
    void (*draw)(Page *page, Node *parent, Quantities *quantities, const Subject *subject);
    const char *keys; /* of its metrics, or of its tree's root */
};

static const char *say(Page *page, Phrase phrase)
{
    return words_text(page->words, &phrase);
}

/* The panels of a second source need fragments of their own. */
static Node *add_set_panel(Page *page, const CounterSet *set, const char *id, const char *title,
                           Width width)
{
    bool is_taken = node_find(page->node, "panel", "id", id);
    Node *panel = add_panel(page, id, title, width, set->source);
    if (is_taken)
        node_set(panel, "id", pool_printf(page->pool, "%s-of-%zu", id, set->source->index + 1));
    return panel;
}

static void draw_figures(Page *page, Node *parent, Quantities *quantities, const Subject *subject)
{
    Node *facts = add_facts(parent);
    for (Span rest = span_of(subject->keys), key; span_split(&rest, ' ', &key);) {
        const Column *column = counter_column(key);
        add_figure(page, facts, column, quantity_value(quantities, column->key));
    }
    if (!facts->children)
        node_remove(facts);
}

static const char *colour_of(const char *key)
{
    static const char *const colours[][2] = {
        {"retiring*", "series-3"},  {"bad_speculation*", "series-6"},
        {"front_end*", "series-7"}, {"back_end*|*_bound", "series-8"},
        {"*_misses", "series-2"},   {"rest", "Others"},
    };
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        if (matches_any(key, colours[i][0]))
            return colours[i][1];
    return "series-1";
}

static void draw_top_down(Page *page, Node *parent, Quantities *quantities, const Subject *subject)
{
    Part parts[4];
    size_t count = 0;
    for (Span rest = span_of(subject->keys), key; span_split(&rest, ' ', &key); count++) {
        const Column *column = counter_column(key);
        parts[count] = (Part){column->heading, colour_of(column->key),
                              100 * quantity_value(quantities, column->key)};
        if (!(parts[count].value >= 0))
            return;
    }
    add_shares(page, parent, UNIT_PERCENT, parts, count);
}

/* Gives the counts in a unit that keeps them short. */
static const Column *tree_columns(Pool *pool, CounterTree tree, double *unit)
{
    static const char *const keys[] = {"node", "value", "percent", "parent_percent", "basis"};
    static const char *const headings[] = {"Count", "Thousands", "Millions", "Billions",
                                           "Trillions"};
    Column *columns = NEW_ARRAY(pool, Column, COUNT_OF(keys) + 1);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        columns[i] =
            counter_trees_table.columns[column_index(counter_trees_table.columns, keys[i])];
    bool is_energy = span_ends(span_of(tree.items->line->key), "joules");
    size_t power = 0;
    for (*unit = 1;
         !is_energy && power + 1 < COUNT_OF(headings) && tree.items->quantity.value >= *unit * 1e4;
         power++)
        *unit *= 1000;
    columns[1] = (Column){"value", is_energy ? "Joules" : headings[power], UNIT_NUMBER};
    return columns;
}

static void add_tree(Page *page, Node *parent, CounterTree tree)
{
    double unit;
    bool is_inconsistent = false;
    Grid grid = grid_new(page, tree_columns(page->pool, tree, &unit));
    EACH (node, tree) {
        Row *row = grid_add(&grid, node->line->depth,
                            VALUES(TEXT(node->line->title), NUMBER(node->quantity.value / unit),
                                   NUMBER(node->percent),
                                   NUMBER(node->line->depth > 1 ? node->parent_percent : MISSING),
                                   TEXT(node_basis(node))));
        row->colour = colour_of(node->line->key);
        row->is_open = node->has_known_part;
        is_inconsistent |= node->quantity.value < 0;
    }
    grid_draw(&grid, parent, tree.items->line->key, "node value* percent parent_percent basis");
    if (is_inconsistent)
        node_set(add_note(page, parent, (Phrase){"counters.inconsistent"}), "kind", "warning");
}

static void draw_tree(Page *page, Node *parent, Quantities *quantities, const Subject *subject)
{
    CounterTrees trees = counter_trees(page->run, quantities);
    EACH (tree, trees)
        if (same(tree->items->line->key, subject->keys))
            add_tree(page, parent, *tree);
}

static const char *domain_title(Page *page, const Domain *domain)
{
    const char *levels = !domain->levels[0]          ? NULL
                         : same(domain->levels, "u") ? say(page, (Phrase){"domain.user"})
                         : same(domain->levels, "k") ? say(page, (Phrase){"domain.kernel"})
                                                     : domain->levels;
    if (domain->pmu[0])
        return levels ? pool_printf(page->pool, "%s, %s", domain->pmu, levels) : domain->pmu;
    return levels ? levels : say(page, (Phrase){"domain.all"});
}

static void add_subject(Page *page, const CounterSet *set, const Subject *subject)
{
    Node *panel = add_set_panel(page, set, subject->id, subject->title, subject->width);
    const Node *before = panel->last;
    if (!subject->is_by_domain || set->domains.count == 1) {
        subject->draw(page, panel, set->domains.items->quantities, subject);
    } else {
        Node *views = add_views(panel, "domain");
        EACH (domain, set->domains) {
            Node *view = add_view(views, domain_title(page, domain));
            subject->draw(page, view, domain->quantities, subject);
            if (!view->children)
                node_remove(view);
        }
        if (!views->children)
            node_remove(views);
    }
    if (panel->last == before)
        node_remove(panel);
}

/* A table with a row of metrics for each of several places. Start it with places_grid(). */
#define PLACE_METRICS                                                                              \
    "cpu_seconds ipc ghz gflops_per_second back_end_fraction branch_mpki l1d_mpki l2_mpki l3_mpki" \
    " watts switches_per_second faults_per_second"

static Grid places_grid(Page *page, const char *heading)
{
    LIST(Column) columns = {0};
    PUSH(page->pool, columns, (Column){"place", heading, UNIT_CODE});
    for (Span rest = span_of(PLACE_METRICS), key; span_split(&rest, ' ', &key);)
        PUSH(page->pool, columns, *counter_column(key));
    PUSH(page->pool, columns, (Column){NULL});
    return grid_new(page, columns.items);
}

/* False if it has nothing to show. */
static bool add_place(Grid *grid, const char *name, Quantities *quantities)
{
    size_t width = columns_count(grid->columns);
    Value *cells = NEW_ARRAY(grid->page->pool, Value, width);
    bool has_any = false;
    cells[0] = TEXT(name);
    for (size_t i = 1; i < width; i++) {
        cells[i] = NUMBER(quantity_value(quantities, grid->columns[i].key));
        has_any |= known(cells[i].number);
    }
    grid_add(grid, 0, (Values){cells, width});
    return has_any;
}

static Node *draw_places(Grid *grid, const CounterSet *set, const char *id, const char *title)
{
    Node *panel = add_set_panel(grid->page, set, id, title, WIDE);
    grid->colour = "series-1";
    grid_draw(grid, panel, id,
              pool_printf(grid->page->pool, "place cpu_seconds*%s", strchr(PLACE_METRICS, ' ')));
    return panel;
}

static void add_scopes(Page *page, const CounterSet *set)
{
    CounterScopes scopes = counter_scopes(page->run, set);
    Grid grid = places_grid(page, "Scope");
    bool has_any = false;
    for (size_t i = 0; i < scopes.count && i < SCOPE_LIMIT; i++)
        has_any |= add_place(&grid, scopes.items[i].name, scopes.items[i].quantities);
    if (!has_any)
        return;
    Node *panel = draw_places(&grid, set, "counter-scopes", "By Thread, CPU or Socket");
    add_note(page, panel,
             (Phrase){"counters.scopes",
                      {{"more", UNIT_COUNT,
                        NUMBER(scopes.count > SCOPE_LIMIT ? (double)(scopes.count - SCOPE_LIMIT)
                                                          : MISSING)}}});
}

static bool has_regions(Page *page, const CounterSet *set)
{
    const Balance *balance = balance_of(page->run, 0);
    return balance && balance->source == set->source;
}

static void add_regions(Page *page, const CounterSet *set)
{
    Regions regions = longest_regions(page->run, REGION_LIMIT);
    Grid grid = places_grid(page, "Region");
    bool has_any = false;
    EACH (region, regions)
        has_any |=
            add_place(&grid, region_title(region),
                      counter_set(page->run, set->source, region->id)->domains.items->quantities);
    if (has_any && regions.count > 1)
        draw_places(&grid, set, "counter-regions", "By Region");
}

static void add_statistics(Page *page, Node *parent, const CounterSet *set)
{
    Grid grid = grid_new(page, counters_table.columns);
    bool took_turns = false;
    EACH (counter, set->counters) {
        if (grid.rows.count < COUNTER_LIMIT)
            grid_add(&grid, 0, counter_row(page->run, set, counter));
        took_turns |= counter->running_percent < 100;
    }
    grid_draw(&grid, parent, "counters",
              pool_printf(page->pool,
                          "event value unit state per_second ranks mean min:min_rank "
                          "max:max_rank%s variation_percent",
                          took_turns ? " running_percent" : ""));
    if (set->counters.count > COUNTER_LIMIT)
        add_note(page, parent,
                 (Phrase){"counters.more",
                          {{"count", UNIT_COUNT, NUMBER(set->counters.count - COUNTER_LIMIT)}}});
}

static void draw_region(Page *page, Node *parent, int64_t region)
{
    add_statistics(page, parent, counter_set(page->run, balance_of(page->run, 0)->source, region));
}

static void add_remarks(Page *page, Node *panel, const CounterSet *set)
{
    const Domain *first = set->domains.items;
    double repetitions = source_measure(page->run, set->source, "repetitions");
    double executions = source_measure(page->run, set->source, "merged_executions");
    const struct {
        bool applies;
        Phrase phrase;
    } remarks[] = {
        {set->is_system_wide, {"counters.system-wide"}},
        {set->domains.count > 1,
         {"counters.domains", {{"first", UNIT_CODE, TEXT(domain_title(page, first))}}}},
        {set->domains.count == 1 && same(first->levels, "u"), {"counters.user-only"}},
        {known(repetitions), {"counters.repeated", {{"count", UNIT_COUNT, NUMBER(repetitions)}}}},
        {known(executions), {"counters.merged", {{"count", UNIT_COUNT, NUMBER(executions)}}}},
        {set->is_uneven, {"counters.uneven"}},
        {set->has_unplaced_nodes, {"counters.unplaced"}},
    };
    for (size_t i = 0; i < COUNT_OF(remarks); i++)
        if (remarks[i].applies)
            add_note(page, panel, remarks[i].phrase);
    if (first->kinds || known(quantity_value(first->quantities, "watts")))
        return;
    bool is_refused = false;
    EACH (counter, set->counters)
        is_refused |= counter->state && counter->meaning && counter->meaning->reach == REACH_CORE;
    add_missing(page, panel,
                (Phrase){is_refused ? "counters.unsupported" : "counters.no-hardware"});
}

static const Subject subjects[] = {
    {"top-down", "Where the Pipeline Slots Went", WIDE, true, draw_top_down,
     "retiring_fraction bad_speculation_fraction front_end_fraction back_end_fraction"},
    {"counter-throughput", "Throughput", HALF, true, draw_figures,
     "ipc ghz gflops_per_second flops_per_cycle front_end_stall_percent back_end_stall_percent"
     " memory_gb_per_second flops_per_byte cpu_seconds cpus_utilised"},
    {"counter-misses", "Misses", HALF, true, draw_figures,
     "branch_mpki branch_miss_percent l1i_mpki l1d_mpki l1d_miss_percent l2_mpki l3_mpki"
     " l3_miss_percent cache_miss_percent dtlb_mpki"},
    {"slot-tree", "Pipeline Slots", HALF, true, draw_tree, "classed_slots"},
    {"instruction-tree", "Instructions", HALF, true, draw_tree, "instructions"},
    {"access-tree", "Data Accesses", HALF, true, draw_tree, "l1d_accesses"},
    {"counter-system", "Operating System", HALF, false, draw_figures,
     "system_percent switches_per_second migrations_per_second faults_per_second"},
    {"power", "Power", HALF, false, draw_figures, "energy_joules watts energy_delay"},
    {"energy-tree", "Energy", HALF, false, draw_tree, "measured_joules"},
};

static void add_set(Page *page, const CounterSet *set)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        add_subject(page, set, &subjects[i]);
    add_scopes(page, set);
    if (has_regions(page, set))
        add_regions(page, set);
    Node *panel = add_set_panel(page, set, "counter-statistics", "Counter Statistics", WIDE);
    if (has_regions(page, set))
        add_by_region(page, panel, draw_region);
    else
        add_statistics(page, panel, set);
    add_remarks(page, panel, set);
}

static void draw(Page *page)
{
    EACH (source, page->run->sources) {
        const CounterSet *set = counter_set(page->run, source, 0);
        if (set)
            add_set(page, set);
    }
}

const PageSpec counters_page = {"counters", "Counters", draw};
