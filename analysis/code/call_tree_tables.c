#include "analysis/code/call_tree_tables.h"

#include "analysis/code/call_tree.h"
#include "analysis/code/functions.h"

static const char cpu_help[] = "Summed over the threads.";

static const Column top_down_columns[] = {
    {"name", "Function", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    {"depth", "Depth", UNIT_COUNT, "The outermost rows have depth 0."},
    {"percent", "With callees", UNIT_PERCENT, WITH_CALLEES_HELP},
    {"cpu_seconds", "Thread time", UNIT_SECONDS, cpu_help},
    {"self_percent", "Self", UNIT_PERCENT, "The share of the profile whose stack ends here."},
    VISITS_COLUMN,
    {NULL},
};

static const Column bottom_up_columns[] = {
    {"name", "Function", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    {"depth", "Depth", UNIT_COUNT, "The outermost rows have depth 0."},
    {"percent", "Self", UNIT_PERCENT,
     "The share of the profile that is in the outermost row's function, when called through these "
     "callers."},
    {"cpu_seconds", "Thread time", UNIT_SECONDS, cpu_help},
    {NULL},
};

static bool add_row(void *context, const CallNode *node, double whole)
{
    Table *table = context;
    const Value cells[] = {
        TEXT(node->function->name),
        TEXT(node->function->module),
        NUMBER(node->depth),
        NUMBER(100 * ratio(node->total, whole)),
        NUMBER(node->total * stacks_of(table->run)->seconds_per_weight),
        NUMBER(100 * ratio(node->self, whole)),
        NUMBER(node->visits),
    };
    table_add(table, (Values){cells, columns_count(table->spec->columns)});
    return true;
}

static void fill_tree(Table *table)
{
    const Stacks *stacks = stacks_of(table->run);
    table->source = stacks ? stacks->source : NULL;
    if (stacks && table->spec == &top_down_table)
        top_down_walk(stacks, add_row, table);
    else if (stacks)
        bottom_up_walk(stacks, add_row, table);
}

const TableSpec top_down_table = {
    .name = "top_down",
    .help = "the call tree, from the outermost callers down",
    .columns = top_down_columns,
    .needs = HAS_CALLERS,
    .fill = fill_tree,
    .is_large = true,
};

const TableSpec bottom_up_table = {
    .name = "bottom_up",
    .help = "the call tree, from each function up through its callers",
    .columns = bottom_up_columns,
    .needs = HAS_CALLERS,
    .fill = fill_tree,
    .is_large = true,
};
