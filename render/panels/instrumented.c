#include "render/panels/instrumented.h"

#include "analysis/code/tiny_functions.h"
#include "analysis/counters/by_function.h"
#include "analysis/counters/counters.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/panels/counter_tables.h"

enum { TINY_ROWS = 40, COUNTED_ROWS = 20, COUNTER_COLUMNS = 6 };

#define RATIOS "ipc gflops_per_second branch_mpki l1d_mpki l2_mpki l3_mpki"

void add_tiny_functions(Page *page)
{
    const Table *tiny = table_of(page->run, &tiny_functions_table, 0);
    if (!tiny->rows.count)
        return;
    Grid grid = grid_of(page, tiny, TINY_ROWS);
    grid_draw(&grid, add_panel(page, "tiny-functions", "Tiny Functions", WIDE, tiny->source),
              tiny->spec->name, "name:source visits* visit_seconds");
}

/* The columns are the function and its share, then the ratios, and then the first few counters. */
static const Column *counter_columns(Pool *pool, const CounterSet *set, Text *layout)
{
    LIST(Column) columns = {0};
    PUSH(pool, columns, (Column){"function", "Function", UNIT_CODE});
    PUSH(pool, columns, (Column){"self_percent", "Coverage", UNIT_PERCENT});
    for (Span rest = span_of(RATIOS), key; span_split(&rest, ' ', &key);) {
        PUSH(pool, columns, *counter_column(key));
        if (span_is(key, "gflops_per_second"))
            LAST(columns) = (Column){LAST(columns).key, "Gflop/s a thread", LAST(columns).unit};
    }
    text_add(layout, "function self_percent* " RATIOS);
    for (size_t i = 0; i < set->counters.count && i < COUNTER_COLUMNS; i++) {
        PUSH(pool, columns,
             (Column){pool_printf(pool, "count_%zu", i + 1), set->counters.items[i].name,
                      UNIT_AMOUNT});
        text_join(layout, " ", LAST(columns).key);
    }
    PUSH(pool, columns, (Column){NULL});
    return columns.items;
}

void add_counters_by_function(Page *page, const CounterSet *set)
{
    FunctionCountsList list = counts_by_function(page->run, set, COUNTED_ROWS);
    if (!list.count)
        return;
    Text layout = text_new(page->pool);
    Grid grid = grid_new(page, counter_columns(page->pool, set, &layout));
    size_t width = columns_count(grid.columns);
    size_t ratios_end =
        width - (set->counters.count < COUNTER_COLUMNS ? set->counters.count : COUNTER_COLUMNS);
    grid.colour = "series-1";
    grid.is_cut = list.count == COUNTED_ROWS;
    EACH (each, list) {
        Value *cells = NEW_ARRAY(page->pool, Value, width);
        cells[0] = TEXT(each->function->name);
        cells[1] = NUMBER(each->function->self_percent);
        for (size_t i = 2; i < width; i++)
            cells[i] = NUMBER(i < ratios_end ? quantity_value(each->quantities, grid.columns[i].key)
                                             : each->counts[i - ratios_end]);
        grid_add(&grid, 0, (Values){cells, width});
    }
    grid_draw(&grid, add_set_panel(page, set, "counter-functions", "By Function", WIDE),
              "function_counters", layout.data);
}
