#include "analysis/compare/comparison_rows.h"

#include "analysis/spread.h"

#define EFFICIENCY UNIT_FRACTION, .good = 0.8, .bad = 0.6

static Values kept(Pool *pool, Values row)
{
    Value *cells = NEW_ARRAY(pool, Value, row.count);
    return (Values){memcpy(cells, row.items, row.count * sizeof *cells), row.count};
}

const Column side_columns[] = {
    {"label", "Side", UNIT_TEXT},
    {"run_count", "Runs", UNIT_COUNT},
    {"seconds", "Time", UNIT_SECONDS,
     "The geometric mean of the runs' times. For a history of earlier runs, it is the median."},
    {"min_seconds", "Fastest", UNIT_SECONDS},
    {"max_seconds", "Slowest", UNIT_SECONDS},
    {"ratio", "Ratio", UNIT_FACTOR, "This side's time over the first side's."},
    {"low", "From", UNIT_FACTOR, "The lower end of the ratio's 95 % interval."},
    {"high", "To", UNIT_FACTOR, "The upper end of the ratio's 95 % interval."},
    {"p", "p", UNIT_NUMBER},
    {"variation", "Variation", UNIT_FRACTION},
    {"runs_to_confirm", "Runs to confirm", UNIT_COUNT},
    {"runs_needed", "Runs needed", UNIT_COUNT},
    {"verdict", "Verdict", UNIT_TEXT},
    {NULL},
};

Values side_row(Pool *pool, const ComparedSide *side)
{
    const TimeTest *test = &side->test;
    Spread times = {0};
    if (side->runs.count > 1)
        EACH (run, side->runs)
            spread_add(&times, run_seconds(*run), 0);
    times = spread_result(times);
    return kept(pool, VALUES(TEXT(side->label), NUMBER(side->runs.count), NUMBER(side->seconds),
                             NUMBER(times.min), NUMBER(times.max), NUMBER(test->ratio),
                             NUMBER(test->low), NUMBER(test->high), NUMBER(test->p),
                             NUMBER(test->variation), NUMBER(side->runs_to_confirm),
                             NUMBER(side->runs_needed), TEXT(outcome_name(test->outcome))));
}

const Column change_columns[] = {
    {"name", "Name", UNIT_CODE},
    {"detail", "In", UNIT_CODE},
    {"side", "Side", UNIT_TEXT},
    {"before", "Before", UNIT_SECONDS},
    {"after", "After", UNIT_SECONDS},
    {"change", "Change", UNIT_SECONDS},
    {"low", "From", UNIT_SECONDS},
    {"high", "To", UNIT_SECONDS},
    {"p", "p", UNIT_NUMBER},
    {"evidence", "Evidence", UNIT_TEXT},
    {"presence", "Presence", UNIT_TEXT},
    {NULL},
};

Values change_row(Pool *pool, const ComparedSide *side, const Change *change)
{
    return kept(pool, VALUES(TEXT(item_exported_name(&change->item)), TEXT(change->item.detail),
                             TEXT(side->label), NUMBER(change->before), NUMBER(change->after),
                             NUMBER(change->change), NUMBER(change->low), NUMBER(change->high),
                             NUMBER(change->p), TEXT(evidence_name(change->evidence)),
                             TEXT(change_presence(change))));
}

const Column size_columns[] = {
    {"workers", "Workers", UNIT_COUNT, "The working threads of all processes."},
    {"run_count", "Runs", UNIT_COUNT},
    {"seconds", "Time", UNIT_SECONDS, "The geometric mean of the runs of this size."},
    {"ideal_seconds", "Ideal", UNIT_SECONDS},
    {"fitted_seconds", "Amdahl", UNIT_SECONDS},
    {"speedup", "Speedup", UNIT_FACTOR,
     "The time with the fewest workers, divided by the time at this size."},
    {"scaled_speedup", "Scaled speedup", UNIT_FACTOR, "The same, times the growth of the work."},
    {"ideal_speedup", "Ideal speedup", UNIT_FACTOR},
    {"efficiency", "Efficiency", EFFICIENCY,
     .help = "The time under ideal scaling, divided by the measured time."},
    {"core_hours", "Core-hours", UNIT_NUMBER, "The run time multiplied by the number of workers."},
    {"lost_core_hours", "Lost core-hours", UNIT_NUMBER,
     "The core-hours beyond what ideal scaling would need."},
    {"serial_fraction", "Karp-Flatt", UNIT_FRACTION,
     "The serial fraction that would explain this speedup. If it stays level, a serial part is to "
     "blame. If it rises, an overhead grows with the job size."},
    {"global_efficiency", "Global efficiency", EFFICIENCY,
     .help = "Parallel efficiency times computation scaling."},
    {"parallel_efficiency", "Parallel efficiency", EFFICIENCY,
     .help = "The mean useful time over the elapsed time."},
    {"load_balance", "Load balance", EFFICIENCY, .help = "The mean useful time over the largest."},
    {"communication_efficiency", "Communication efficiency", EFFICIENCY,
     .help = "The largest useful time over the elapsed time."},
    {"computation_scaling", "Computation scaling", EFFICIENCY,
     .help = "The useful time that ideal scaling needs, over what this size needed."},
    {NULL},
};

Values size_row(Pool *pool, const Size *size)
{
    return kept(pool,
                VALUES(NUMBER(size->workers), NUMBER(size->runs.count), NUMBER(size->seconds),
                       NUMBER(size->ideal_seconds), NUMBER(size->fitted_seconds),
                       NUMBER(size->speedup), NUMBER(size->scaled_speedup),
                       NUMBER(size->ideal_speedup), NUMBER(size->efficiency),
                       NUMBER(size->core_hours), NUMBER(size->lost_core_hours),
                       NUMBER(size->serial_fraction), NUMBER(size->global_efficiency),
                       NUMBER(size->parallel_efficiency), NUMBER(size->load_balance),
                       NUMBER(size->communication_efficiency), NUMBER(size->computation_scaling)));
}
