#include "store/write/counters.h"

typedef struct {
    int64_t place; /* a process or a scope */
    Count count;
    size_t order; /* keeps the rounding of a sum the same with any qsort() */
} PendingCount;

typedef struct {
    Batch rows;
    LIST(PendingCount) pending;
} CountTable;

struct CounterWriter {
    Writer *writer;
    int64_t defined;
    Interner names, scopes;
    LIST(int64_t) ids; /* indexed by the number in `names` */
    CountTable by_process, by_scope;
    Batch intervals;
};

CounterWriter *counters_new(Writer *writer)
{
    CounterWriter *counters = NEW(writer->pool, CounterWriter);
    *counters = (CounterWriter){
        .writer = writer,
        .names = {writer->pool},
        .scopes = {writer->pool},
        .by_process = {batch_new(writer, "counter_value(region, counter, process, value)")},
        .by_scope = {batch_new(writer, "counter_scope_value(region, counter, scope, value)")},
        .intervals = batch_new(writer, "counter_interval(counter, process, start, stop, value)"),
    };
    return counters;
}

int64_t counters_define(CounterWriter *counters, const char *name, const CounterNotes *notes)
{
    static const CounterNotes none = {.running_percent = NAN, .variation_percent = NAN};
    notes = notes ? notes : &none;
    int64_t id = ++counters->defined;
    writer_put(counters->writer,
               "counter(id, name, unit, state, running_percent, variation_percent)",
               VALUES(NUMBER(id), TEXT(name), TEXT(notes->unit), TEXT(notes->state),
                      NUMBER(notes->running_percent), NUMBER(notes->variation_percent)));
    return id;
}

int64_t counters_named(CounterWriter *counters, const char *name)
{
    size_t number = intern(&counters->names, span_of(name));
    if (number == counters->ids.count)
        PUSH(counters->writer->pool, counters->ids, counters_define(counters, name, NULL));
    return counters->ids.items[number];
}

int64_t counters_scope(CounterWriter *counters, const char *name)
{
    size_t before = counters->scopes.keys.count, number = intern(&counters->scopes, span_of(name));
    if (number == before)
        writer_put(counters->writer, "counter_scope(id, name)",
                   VALUES(NUMBER(number + 1), TEXT(name)));
    return (int64_t)number + 1;
}

static void hold(CountTable *table, int64_t place, Count count)
{
    PUSH(table->rows.writer->pool, table->pending,
         (PendingCount){.place = place, .count = count, .order = table->pending.count});
}

void counters_add(CounterWriter *counters, int64_t process, Count count)
{
    hold(&counters->by_process, process, count);
}

void counters_add_to_scope(CounterWriter *counters, int64_t scope, Count count)
{
    hold(&counters->by_scope, scope, count);
}

void counters_add_interval(CounterWriter *counters, int64_t process, int64_t counter, double start,
                           double stop, double value)
{
    BATCH_PUT(&counters->intervals, (double)counter, (double)process, start, stop, value);
}

void counters_add_share(CounterWriter *counters, const char *name, double percent,
                        double running_percent)
{
    writer_put(counters->writer, "counter_share(name, percent, running_percent)",
               VALUES(TEXT(name), NUMBER(percent), NUMBER(running_percent)));
}

static int compare_keys(const PendingCount *a, const PendingCount *b)
{
    int order = COMPARE(a->count.region, b->count.region);
    order = order ? order : COMPARE(a->count.counter, b->count.counter);
    return order ? order : COMPARE(a->place, b->place);
}

static int by_key(const void *left, const void *right)
{
    const PendingCount *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : COMPARE(a->order, b->order);
}

static void write_sums(CountTable *table)
{
    SORT(table->pending, by_key);
    double sum = 0;
    EACH (it, table->pending) {
        sum += it->count.value;
        if (it != &LAST(table->pending) && compare_keys(it, it + 1) == 0)
            continue;
        BATCH_PUT(&table->rows, (double)it->count.region, (double)it->count.counter,
                  (double)it->place, sum);
        sum = 0;
    }
    table->pending.count = 0;
}

void counters_flush(CounterWriter *counters)
{
    write_sums(&counters->by_process);
    write_sums(&counters->by_scope);
}

void counters_finish(CounterWriter *counters)
{
    counters_flush(counters);
    batch_flush(&counters->by_process.rows);
    batch_flush(&counters->by_scope.rows);
    batch_flush(&counters->intervals);
}
