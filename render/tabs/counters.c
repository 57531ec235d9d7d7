/* The Counters tab: what follows from the counts, their trees, and the counts themselves. */
#include "analysis/counters/tree.h"
#include "analysis/source_notes.h"
#include "render/blocks/grid.h"
#include "render/blocks/suggestion.h"
#include "render/panels/counter_tables.h"
#include "render/panels/instrumented.h"
#include "render/panels/rates.h"
#include "render/tabs/pages.h"

enum { REGION_LIMIT = 200 };

/* A panel with a view for each domain that has something to show. */
typedef struct Subject Subject;
struct Subject {
    const char *id, *title;
    PanelWidth width;
    bool is_by_domain;
    void (*draw)(Page *page, Node *parent, Quantities *quantities, const Subject *subject);
    const char *keys; /* the keys of its metrics, or of its tree's root */
};

static const char *say(Page *page, Message message)
{
    return words_text(page->words, &message);
}

static void draw_figures(Page *page, Node *parent, Quantities *quantities, const Subject *subject)
{
    Node *facts = add_facts(parent);
    for (Span rest = span_of(subject->keys), key; span_split(&rest, ' ', &key);) {
        const Column *column = counter_column(key);
        Quantity quantity = quantity_of(quantities, column->key);
        Node *fact = quantity.basis == BASIS_PARTIAL
                         ? add_lower_bound(page, facts, column, quantity.value)
                         : add_figure(page, facts, column, quantity.value);
        double counted = quantity_scant_percent(quantity) / 100;
        if (fact && known(counted))
            node_set(fact->children, "note",
                     say(page, (Message){"counters.scant",
                                         {{"counted", UNIT_FRACTION, NUMBER(counted)}}}));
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

static void add_tree(Page *page, Node *parent, CounterTree tree)
{
    bool is_inconsistent = false;
    Grid grid = grid_new(page, counter_trees_table.columns);
    EACH (node, tree) {
        int depth = node->line->depth;
        Row *row = grid_add(&grid, depth,
                            VALUES(TEXT(node->line->title), TEXT(NULL), NUMBER(depth),
                                   NUMBER(node->quantity.value), NUMBER(node->percent),
                                   NUMBER(node->parent_percent), TEXT(node_basis(node))));
        row->colour = colour_of(node->line->key);
        row->key = node->line->key;
        row->lower_bounds = node->quantity.basis == BASIS_PARTIAL ? "value|parent_percent" : NULL;
        row->is_open = node->has_known_part;
        is_inconsistent |= node->quantity.value < 0;
    }
    grid_draw(&grid, parent, tree.items->line->key, "node value* parent_percent basis");
    if (is_inconsistent)
        node_set(add_note(page, parent, (Message){"counters.inconsistent"}), "kind", "warning");
}

/*
 * Tells whether the tree is worth showing. One count beside mere lower bounds says no more than
 * that count does.
 */
static bool compares_parts(CounterTree tree)
{
    size_t whole = 0;
    EACH (node, tree)
        whole += node->quantity.basis > BASIS_PARTIAL;
    return whole > 1;
}

static void draw_tree(Page *page, Node *parent, Quantities *quantities, const Subject *subject)
{
    CounterTrees trees = counter_trees(page->run, quantities);
    EACH (tree, trees)
        if (same(tree->items->line->key, subject->keys) && compares_parts(*tree))
            add_tree(page, parent, *tree);
}

static const char *domain_title(Page *page, const Domain *domain)
{
    const char *levels = !domain->levels[0]          ? NULL
                         : same(domain->levels, "u") ? say(page, (Message){"domain.user"})
                         : same(domain->levels, "k") ? say(page, (Message){"domain.kernel"})
                                                     : domain->levels;
    if (domain->pmu[0])
        return levels ? pool_printf(page->pool, "%s, %s", domain->pmu, levels) : domain->pmu;
    return levels ? levels : say(page, (Message){"domain.all"});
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

static void add_remarks(Page *page, Node *panel, const CounterSet *set)
{
    const Domain *first = set->domains.items;
    double repetitions = source_notes(page->run, set->source)->repetitions;
    double executions = source_notes(page->run, set->source)->merged_executions;
    const struct {
        bool applies;
        Message message;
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
            add_note(page, panel, remarks[i].message);
    if (first->kinds || known(quantity_value(first->quantities, "watts")))
        return;
    bool is_refused = false;
    EACH (counter, set->counters)
        is_refused |= counter->state && counter->meaning && counter->meaning->reach == REACH_CORE;
    add_missing(
        page, panel,
        suggestion_message(page, is_refused ? "counters.unsupported" : "counters.no-hardware"));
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
    add_counter_places(page, set);
    add_counters_by_function(page, set);
    add_remarks(page, add_counter_statistics(page, set), set);
}

static void draw(Page *page)
{
    add_roofline(page);
    add_region_rates(page, "region-rates", REGION_LIMIT);
    EACH (source, page->run->sources) {
        const CounterSet *set = counter_set(page->run, source, 0);
        if (set)
            add_set(page, set);
    }
    add_group_metrics(page, "group-metrics", REGION_LIMIT);
}

const PageSpec counters_page = {"counters", "Counters", draw};
