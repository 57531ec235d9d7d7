#include "analysis/counters/by_function.h"

#include "analysis/run_store.h"

/* Returns an array of counts for each function in `functions`, or NULL for one without counts. */
static double **load_counts(Run *run, const CounterSet *set, const Functions *functions)
{
    double **counts = NEW_ARRAY(run->pool, double *, functions->all.count);
    EACH_ROW (row, run->store,
              "SELECT call_path, counter, value FROM call_path_count WHERE source = ?",
              VALUES(NUMBER(set->source->id))) {
        const Function *function = stack_frame(functions->stacks, query_id(&row, 0))->leaf;
        size_t counter = (size_t)query_id(&row, 1) - 1;
        if (!function || counter >= set->counters.count)
            continue;
        double **own = &counts[function - functions->all.items];
        *own = *own ? *own : NEW_ARRAY(run->pool, double, set->counters.count);
        (*own)[counter] += query_number(&row, 2);
    }
    return counts;
}

FunctionCountsList counts_by_function(Run *run, const CounterSet *set, size_t limit)
{
    const Functions *functions = functions_in(run, set->source);
    FunctionCountsList list = {0};
    double **counts = functions->stacks ? load_counts(run, set, functions) : NULL;
    for (size_t i = 0; counts && i < functions->all.count && list.count < limit; i++) {
        if (!counts[i])
            continue;
        const Function *function = &functions->all.items[i];
        Quantities *quantities = quantities_new(run);
        quantities_add(quantities, "seconds", function->summed_seconds);
        EACH (counter, set->counters)
            domain_add(set, set->domains.items, quantities, counter->id,
                       counts[i][counter - set->counters.items]);
        PUSH(run->pool, list,
             (FunctionCounts){.function = function, .counts = counts[i], .quantities = quantities});
    }
    return list;
}

static void fill(Table *table)
{
    const CounterSet *set = counter_set(table->run, table->source, 0);
    FunctionCountsList list =
        set ? counts_by_function(table->run, set, SIZE_MAX) : (FunctionCountsList){0};
    EACH (each, list)
        EACH (counter, set->counters)
            table_add(table, VALUES(TEXT(each->function->name), TEXT(counter->name),
                                    NUMBER(each->counts[counter - set->counters.items])));
}

const TableSpec function_counters_table = {
    .name = "function_counters",
    .help = "each function's own counts, in all threads",
    .columns =
        (const Column[]){
            {"function", "Function", UNIT_CODE},
            {"event", "Event", UNIT_CODE},
            {"value", "Count", UNIT_AMOUNT, "Without the function's callees."},
            {NULL},
        },
    .needs = "call_path_count",
    .fill = fill,
    .is_large = true,
};
