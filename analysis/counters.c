#include "analysis/counters.h"

static Spread spread_of(const Table *table, int64_t counter)
{
    Spread spread = {0};
    EACH_ROW (row, table->run->store,
              "SELECT value, rank FROM counter_value AS v"
              " LEFT JOIN process AS p ON p.source = ?1 AND p.id = v.process"
              " WHERE v.source = ?1 AND region = ?2 AND counter = ?3 ORDER BY v.process",
              VALUES(NUMBER(table->source->id), NUMBER(table->scope), NUMBER(counter)))
        spread_add(&spread, query_number(&row, 0), query_number(&row, 1));
    return spread_result(spread);
}

static void fill_counters(Table *table)
{
    EACH_ROW (row, table->run->store,
              "SELECT id, name, unit FROM counter WHERE source = ? ORDER BY id",
              VALUES(NUMBER(table->source->id))) {
        Spread spread = spread_of(table, query_id(&row, 0));
        table_add(table,
                  VALUES(TEXT(query_text(&row, 1)), NUMBER(spread.sum), TEXT(query_text(&row, 2)),
                         NUMBER(spread.count), NUMBER(spread_mean(spread)), NUMBER(spread.min),
                         NUMBER(spread.min_at), NUMBER(spread.max), NUMBER(spread.max_at)));
    }
}

const TableSpec counters_table = {
    .name = "counters",
    .help = "each counter's total, and its spread over the ranks",
    .columns =
        (const Column[]){
            {"event", "Event", UNIT_CODE},
            {"value", "Total", UNIT_COUNT, "Summed over all ranks."},
            {"unit", "Unit", UNIT_TEXT},
            {"ranks", "Pop", UNIT_COUNT, "The ranks that counted this event."},
            {"mean", "Mean", UNIT_COUNT},
            {"min", "Min", UNIT_COUNT},
            {"min_rank", "Rank with least", UNIT_RANK},
            {"max", "Max", UNIT_COUNT},
            {"max_rank", "Rank with most", UNIT_RANK},
            {NULL},
        },
    .needs = "counter",
    .fill = fill_counters,
};

const double *counter_by_rank(Run *run, int64_t region, const char *event)
{
    const Balance *balance = balance_of(run, region);
    double *counts = NEW_ARRAY(run->pool, double, balance->ranks.count);
    bool has_any = false;
    for (size_t i = 0; i < balance->ranks.count; i++)
        counts[i] = MISSING;
    EACH_ROW (row, run->store,
              "SELECT process, value FROM counter_value WHERE source = ?1 AND region = ?2"
              " AND counter = (SELECT id FROM counter WHERE source = ?1 AND name = ?3)",
              VALUES(NUMBER(balance->source->id), NUMBER(region), TEXT(event))) {
        size_t place = balance_find(balance, query_id(&row, 0));
        if (place != NOT_FOUND)
            counts[place] = query_number(&row, 1);
        has_any |= place != NOT_FOUND;
    }
    return has_any ? counts : NULL;
}
