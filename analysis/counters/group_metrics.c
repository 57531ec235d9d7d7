#include "analysis/counters/group_metrics.h"

#include "analysis/counters/counted_regions.h"
#include "analysis/run_store.h"

static void fill(Table *table)
{
    Run *run = table->run;
    CountedRegions regions = counted_regions(run, table->source);
    EACH (region, regions)
        EACH_ROW (row, run->store,
                  "SELECT name, total, mean, least, most FROM group_metric"
                  " WHERE source = ? AND region = ? ORDER BY id",
                  VALUES(NUMBER(table->source->id), NUMBER(region->set->region)))
            table_add(table, VALUES(TEXT(region->name), TEXT(query_text(&row, 0)),
                                    NUMBER(query_number(&row, 1)), NUMBER(query_number(&row, 2)),
                                    NUMBER(query_number(&row, 3)), NUMBER(query_number(&row, 4))));
}

const TableSpec group_metrics_table = {
    .name = "group_metrics",
    .help = "the metrics of LIKWID's event group, as it derived them",
    .columns =
        (const Column[]){
            {"region", "Region", UNIT_CODE},
            {"metric", "Metric", UNIT_TEXT},
            {"total", "All CPUs", UNIT_NUMBER, "The sum of a rate or an amount. Ratios have none."},
            {"mean", "Mean", UNIT_NUMBER,
             "Over the CPUs that counted it. One CPU counts memory and energy for its socket."},
            {"least", "Least", UNIT_NUMBER},
            {"most", "Most", UNIT_NUMBER},
            {NULL},
        },
    .needs = "group_metric",
    .fill = fill,
    .is_large = true,
};
