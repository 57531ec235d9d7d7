#include "analysis/table.h"

#include <assert.h>

#include "analysis/run_store.h"
#include "base/order.h"

void table_add(Table *table, Values row)
{
    assert(row.count == columns_count(table->spec->columns));
    if (table->sink) {
        table->sink(table->context, row.items);
        return;
    }
    Pool *pool = table->run->pool;
    Value *cells = NEW_ARRAY(pool, Value, row.count);
    for (size_t i = 0; i < row.count; i++)
        cells[i] = (Value){row.items[i].number, pool_copy(pool, row.items[i].text)};
    PUSH(pool, table->rows, cells);
}

void table_fill_by_query(Table *table, const char *sql)
{
    const Column *columns = table->spec->columns;
    size_t width = columns_count(columns);
    Value *cells = NEW_ARRAY(table->run->pool, Value, width);
    Value values[2 + TABLE_PARAMETERS] = {NUMBER(table->source->id), NUMBER(table->scope)};
    if (table->spec->parameters)
        table->spec->parameters(table, values + 2);
    EACH_ROW (row, table->run->store, sql, ((Values){values, COUNT_OF(values)})) {
        for (size_t i = 0; i < width; i++)
            cells[i] = unit_is_text(columns[i].unit) ? TEXT(query_text(&row, (int)i))
                                                     : NUMBER(query_number(&row, (int)i));
        table_add(table, (Values){cells, width});
    }
}

void table_fill_ranked(Table *table, const char *sql, const char *key)
{
    Pool *pool = table->run->pool;
    Table all = {
        .spec = table->spec, .run = table->run, .source = table->source, .scope = table->scope};
    table_fill_by_query(&all, sql);
    const size_t *order = table_ranking(pool, &all, key);
    for (size_t i = 0; i < all.rows.count; i++)
        if (table->sink)
            table->sink(table->context, all.rows.items[order[i]]);
        else
            PUSH(pool, table->rows, all.rows.items[order[i]]);
}

static void fill(Table *table)
{
    table->source = run_source(table->run, table->spec->needs);
    if (table->source && table->spec->fill)
        table->spec->fill(table);
    else if (table->source)
        table_fill_by_query(table, table->spec->sql);
}

static const void *compute_table(Run *run, const void *spec, int64_t scope)
{
    Table *table = NEW(run->pool, Table);
    *table = (Table){spec, run, .scope = scope};
    fill(table);
    return table;
}

const Table *table_of(Run *run, const TableSpec *spec, int64_t scope)
{
    return run_memo(run, compute_table, spec, scope);
}

bool table_scan(Run *run, const TableSpec *spec, RowSink *sink, void *context)
{
    Table table = {spec, run, .sink = sink, .context = context};
    fill(&table);
    return table.source != NULL;
}

double table_number(const Table *table, size_t row, const char *key)
{
    return table->rows.items[row][column_index(table->spec->columns, key)].number;
}

const char *table_text(const Table *table, size_t row, const char *key)
{
    return table->rows.items[row][column_index(table->spec->columns, key)].text;
}

double table_sum(const Table *table, const char *key)
{
    size_t column = column_index(table->spec->columns, key);
    double sum = MISSING;
    EACH (row, table->rows)
        sum = add_known(sum, (*row)[column].number);
    return sum;
}

size_t *table_ranking(Pool *pool, const Table *table, const char *key)
{
    size_t column = column_index(table->spec->columns, key);
    double *values = NEW_ARRAY(pool, double, table->rows.count);
    for (size_t row = 0; row < table->rows.count; row++)
        values[row] = table->rows.items[row][column].number;
    size_t *order = order_falling(pool, values, table->rows.count);
    pool_release(values);
    return order;
}
