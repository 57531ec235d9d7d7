#include "analysis/counters/counters.h"

#include "analysis/counters/tree.h"

/* Each source numbers its own regions, so the table's region applies only to the table's source. */
static const CounterSet *set_for(const Table *table, const Source *source)
{
    return table->scope && source != table->source ? NULL
                                                   : counter_set(table->run, source, table->scope);
}

Values counter_row(Run *run, const CounterSet *set, const Counter *counter)
{
    Spread ranks = known(counter->spread.min_at) ? counter->spread : spread_result((Spread){0});
    double seconds = quantity_value(set->domains.items->quantities, "seconds");
    Values row = VALUES(
        TEXT(counter->name), NUMBER(counter->spread.sum), TEXT(counter->unit), TEXT(counter->state),
        NUMBER(counter->unit || counter->state ? MISSING : ratio(counter->spread.sum, seconds)),
        NUMBER(ranks.count ? (double)ranks.count : MISSING), NUMBER(spread_mean(ranks)),
        NUMBER(ranks.min), NUMBER(ranks.min_at), NUMBER(ranks.max), NUMBER(ranks.max_at),
        NUMBER(counter->running_percent), NUMBER(counter->variation_percent),
        NUMBER(set->source->index));
    Value *copy = NEW_ARRAY(run->pool, Value, row.count);
    return (Values){memcpy(copy, row.items, row.count * sizeof *copy), row.count};
}

static void fill_counters(Table *table)
{
    EACH (source, table->run->sources) {
        const CounterSet *set = set_for(table, source);
        if (set)
            EACH (counter, set->counters)
                table_add(table, counter_row(table->run, set, counter));
    }
}

const TableSpec counters_table = {
    .name = "counters",
    .help = "each counter's total, and its spread over the ranks",
    .columns =
        (const Column[]){
            {"event", "Event", UNIT_CODE},
            {"value", "Total", UNIT_COUNT, "Summed over all ranks and intervals."},
            {"unit", "Unit", UNIT_TEXT},
            {"state", "State", UNIT_TEXT, "Why there is no count, or why the count is not valid."},
            {"per_second", "Per second", UNIT_COUNT, "The total divided by the elapsed time."},
            {"ranks", "Pop", UNIT_COUNT, "The number of ranks that counted this event."},
            {"mean", "Mean", UNIT_COUNT},
            {"min", "Min", UNIT_COUNT},
            {"min_rank", "Rank with least", UNIT_RANK},
            {"max", "Max", UNIT_COUNT},
            {"max_rank", "Rank with most", UNIT_RANK},
            {"running_percent", "Counted", UNIT_PERCENT,
             "The share of the time for which the counter ran. The total is extrapolated from "
             "that.",
             .good = 50, .bad = 10},
            {"variation_percent", "Variation", UNIT_PERCENT,
             "The standard error of the mean over the repetitions."},
            {"source", "Source", UNIT_ID},
            {NULL},
        },
    .needs = "counter",
    .fill = fill_counters,
};

static const char *unless_empty(const char *text)
{
    return text[0] ? text : NULL;
}

static void add_trees(Table *table, const CounterSet *set, const Domain *domain)
{
    CounterTrees trees = counter_trees(table->run, domain->quantities);
    EACH (tree, trees)
        EACH (node, *tree)
            table_add(table,
                      VALUES(TEXT(node->line->title), TEXT(tree->items->line->title),
                             NUMBER(node->line->depth), NUMBER(node->quantity.value),
                             NUMBER(node->percent), NUMBER(node->parent_percent),
                             TEXT(node_basis(node)), TEXT(unless_empty(domain->pmu)),
                             TEXT(unless_empty(domain->levels)), NUMBER(set->source->index)));
}

static void fill_trees(Table *table)
{
    EACH (source, table->run->sources) {
        const CounterSet *set = set_for(table, source);
        if (set)
            EACH (domain, set->domains)
                add_trees(table, set, domain);
    }
}

const TableSpec counter_trees_table = {
    .name = "counter_trees",
    .help = "slots, instructions, data accesses and energy, each divided into its parts",
    .columns =
        (const Column[]){
            {"node", "Part", UNIT_TEXT},
            {"tree", "Tree", UNIT_TEXT},
            {"depth", "Depth", UNIT_ID},
            {"value", "Amount", UNIT_AMOUNT},
            {"percent", "Of all", UNIT_PERCENT, "Its share of the root of the tree."},
            {"parent_percent", "Share", UNIT_PERCENT, "Its share of the row above it in the tree."},
            {"basis", "Basis", UNIT_TEXT,
             "How the amount is known: measured by a counter, derived from other amounts, partial "
             "(a lower bound) or absent."},
            {"pmu", "Kind of core", UNIT_CODE},
            {"levels", "Privilege levels", UNIT_TEXT},
            {"source", "Source", UNIT_ID},
            {NULL},
        },
    .needs = "counter",
    .fill = fill_trees,
};

const TableSpec counter_scopes_table = {
    .name = "counter_scopes",
    .help = "each counter by rank, thread, CPU, core or socket",
    .columns = (const Column[]){{"scope", "Scope", UNIT_TEXT},
                                {"event", "Event", UNIT_CODE},
                                {"value", "Count", UNIT_COUNT},
                                {"unit", "Unit", UNIT_TEXT},
                                {NULL}},
    .needs = "counter_scope",
    .sql = "SELECT s.name, c.name, value, unit FROM counter_scope_value AS v"
           " JOIN counter_scope AS s ON s.source = ?1 AND s.id = scope"
           " JOIN counter AS c ON c.source = ?1 AND c.id = counter"
           " WHERE v.source = ?1 AND region = 0 ORDER BY scope, counter",
    .is_large = true,
};

const TableSpec counter_intervals_table = {
    .name = "counter_intervals",
    .help = "each counter over time",
    .columns = (const Column[]){{"event", "Event", UNIT_CODE},
                                {"rank", "Rank", UNIT_RANK},
                                {"start_seconds", "From", UNIT_SECONDS},
                                {"stop_seconds", "To", UNIT_SECONDS},
                                {"value", "Count", UNIT_COUNT},
                                {"unit", "Unit", UNIT_TEXT},
                                {NULL}},
    .needs = "counter_interval",
    .sql = "SELECT name, rank, start, stop, value, unit FROM counter_interval AS v"
           " JOIN counter AS c ON c.source = ?1 AND c.id = counter"
           " LEFT JOIN process AS p ON p.source = ?1 AND p.id = process"
           " WHERE v.source = ?1 ORDER BY counter, process, stop",
    .is_large = true,
};
