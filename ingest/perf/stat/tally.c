#include "ingest/perf/stat/tally.h"

#include "ingest/perf/stat/shares.h"
#include "store/write/locations.h"

/* perf prints "CPUs utilized" with three decimals, so below this it gives no exact wall time. */
#define LEAST_UTILISATION 0.1

typedef struct {
    double sum, count;
} Mean;

typedef struct {
    const char *name, *unit, *state;
    Mean running, variation;
    bool has_value, has_fraction;
} Counter;

/* The figures of one counter for a rank or a scope, over the executions that counted it. */
typedef struct {
    double total;
    size_t executions, last_execution;
    size_t last_interval;  /* for a scope: prevents counting it twice */
    double interval_value; /* for a rank: its value in the current interval */
} Cell;

typedef struct {
    size_t counter, place;
} CellKey;

typedef struct {
    Interner keys;
    LIST(Cell) cells;
} Cells;

typedef struct {
    double rank;
    Mean wall, user, system;
} Process;

struct Tally {
    Writer *writer;
    Text name;
    Interner counter_keys, scopes, process_keys;
    LIST(Counter) counters;
    LIST(Process) processes;
    Shares *shares;
    Cells by_process, by_scope;
    CounterWriter *output;
    Mean repetitions;
    bool has_cpu_scopes;

    /* The state of the current execution. */
    size_t execution, process, interval;
    /* 1 + the index of the last counter if it seemed to run all the time, and otherwise 0. */
    size_t open_counter;
    LIST(size_t) in_interval; /* the cells of by_process that have a value in this interval */
    double start, stop, duration, utilisation, implied_wall;
};

static void mean_add(Mean *mean, double value)
{
    if (known(value))
        *mean = (Mean){mean->sum + value, mean->count + 1};
}

static double mean_of(Mean mean)
{
    return ratio(mean.sum, mean.count);
}

static size_t cell_number(Cells *cells, size_t counter, size_t place)
{
    CellKey key = {counter, place};
    size_t number = intern(&cells->keys, KEY(key));
    if (number == cells->cells.count)
        PUSH(cells->keys.pool, cells->cells, (Cell){.interval_value = MISSING});
    return number;
}

static CellKey cell_key(const Cells *cells, size_t number)
{
    return *(const CellKey *)cells->keys.keys.items[number].at;
}

/* The counters are defined at the end, in this order. */
static int64_t counter_id(CellKey key)
{
    return (int64_t)key.counter + 1;
}

static void cell_add(Cell *cell, size_t execution, double value)
{
    cell->executions += cell->last_execution != execution;
    cell->last_execution = execution;
    cell->total += value;
}

/* Process ids rise with the ranks, and 0 is the whole program. */
static int64_t process_id(const Tally *tally, size_t process)
{
    return (int64_t)known_or(tally->processes.items[process].rank + 1, 0);
}

Tally *tally_new(Writer *writer)
{
    Pool *pool = writer->pool;
    Tally *tally = NEW(pool, Tally);
    *tally = (Tally){.writer = writer,
                     .name = text_new(pool),
                     .counter_keys = {pool},
                     .scopes = {pool},
                     .process_keys = {pool},
                     .shares = shares_new(pool)};
    tally->by_process.keys.pool = tally->by_scope.keys.pool = pool;
    tally->output = counters_new(writer);
    return tally;
}

void tally_begin(Tally *tally, double rank)
{
    double key = known_or(rank, -1);
    tally->process = intern(&tally->process_keys, KEY(key));
    if (tally->process == tally->processes.count)
        PUSH(tally->writer->pool, tally->processes, (Process){rank});
    tally->execution++;
    tally->interval++;
    tally->start = tally->stop = tally->utilisation = 0;
    tally->duration = tally->implied_wall = MISSING;
    shares_begin_execution(tally->shares);
}

/*
 * The intervals of different executions do not line up, so only those of a counter's first
 * execution are kept.
 */
static void close_interval(Tally *tally)
{
    EACH (number, tally->in_interval) {
        Cell *cell = &tally->by_process.cells.items[*number];
        if (cell->executions == 1 && tally->stop > tally->start)
            counters_add_interval(tally->output, process_id(tally, tally->process),
                                  counter_id(cell_key(&tally->by_process, *number)), tally->start,
                                  tally->stop, cell->interval_value);
        cell->interval_value = MISSING;
    }
    tally->in_interval.count = 0;
    tally->interval++;
    tally->start = tally->stop;
}

static size_t counter_of(Tally *tally, const StatRow *row)
{
    Pool *pool = tally->writer->pool;
    Text *key = &tally->name;
    text_clear(key);
    text_add_clean(key, row->event);
    if (row->qualifier.length) {
        text_add(key, " [");
        text_add_clean(key, row->qualifier);
        text_add(key, "]");
    }
    size_t name_length = key->length;
    text_add(key, "\n");
    text_add_span(key, row->unit);
    size_t number = intern(&tally->counter_keys, text_span(key));
    if (number == tally->counters.count)
        PUSH(pool, tally->counters,
             (Counter){span_copy(pool, (Span){key->data, name_length}),
                       row->unit.length ? span_copy(pool, row->unit) : NULL});
    return number;
}

static bool is_clock(const Counter *counter)
{
    return matches_any(counter->name, "task-clock|task-clock[:/ ]*|cpu-clock|cpu-clock[:/ ]*");
}

/* Some versions print a clock without its unit: old ones with decimals, and new ones without. */
static const char *unit_of(const Counter *counter)
{
    if (counter->unit || !is_clock(counter))
        return counter->unit;
    return counter->has_fraction ? "msec" : "ns";
}

/* "CPUs utilized" has three decimals. Its successor, CPUs_utilized, has only one in CSV. */
static bool gives_wall_time(const StatRow *row)
{
    bool is_successor = span_ends(row->metric_unit, "CPUs_utilized");
    if (is_successor && row->metric == round(row->metric * 10) / 10)
        return row->metric >= 1;
    return (is_successor || span_is(row->metric_unit, "CPUs utilized")) &&
           row->metric > LEAST_UTILISATION;
}

static void note_wall_time(Tally *tally, const Counter *counter, const StatRow *row)
{
    if (gives_wall_time(row) && is_clock(counter) && row->metric > tally->utilisation) {
        tally->utilisation = row->metric;
        tally->implied_wall = row->value / (same(unit_of(counter), "ns") ? 1e9 : 1e3) / row->metric;
    }
    if (span_starts(row->event, "duration_time"))
        tally->duration = row->value / 1e9;
}

/* A scope's name includes the rank, because one rank's CPU0 need not be another's. */
static size_t scope_of(Tally *tally, const StatRow *row)
{
    double rank = tally->processes.items[tally->process].rank;
    text_clear(&tally->name);
    if (known(rank))
        text_printf(&tally->name, row->scope.length ? "rank %.0f, " : "rank %.0f", rank);
    text_add_clean(&tally->name, row->scope);
    tally->has_cpu_scopes |= row_is_cpu_scope(row->scope);
    return intern(&tally->scopes, text_span(&tally->name));
}

/* Returns false if this scope has already given the counter in this interval. */
static bool add_to_scope(Tally *tally, size_t counter, const StatRow *row)
{
    size_t number = cell_number(&tally->by_scope, counter, scope_of(tally, row));
    Cell *cell = &tally->by_scope.cells.items[number];
    if (cell->last_interval == tally->interval)
        return false;
    cell->last_interval = tally->interval;
    cell_add(cell, tally->execution, row->value);
    return true;
}

static void add_value(Tally *tally, size_t counter, const StatRow *row)
{
    size_t number = cell_number(&tally->by_process, counter, tally->process);
    Cell *cell = &tally->by_process.cells.items[number];
    if (!known(cell->interval_value))
        PUSH(tally->writer->pool, tally->in_interval, number);
    else if (span_starts(row->event, "duration_time"))
        return; /* every scope repeats it */
    cell->interval_value = add_known(cell->interval_value, row->value);
    cell_add(cell, tally->execution, row->value);
}

/* In text, a count with several metrics has its running time only after the last of them. */
static void note_late_running(Tally *tally, const StatRow *row)
{
    bool is_metric = !row->event.length && !row->is_group_title;
    if (is_metric && known(row->running_percent) && tally->open_counter)
        tally->counters.items[tally->open_counter - 1].running.sum -= 100 - row->running_percent;
    if (!is_metric || known(row->running_percent))
        tally->open_counter = 0;
}

void tally_add(Tally *tally, const StatRow *row)
{
    if (row->time > tally->stop) {
        close_interval(tally);
        tally->stop = row->time;
    }
    shares_add(tally->shares, row);
    note_late_running(tally, row);
    if (!row->event.length)
        return;
    size_t number = counter_of(tally, row);
    Counter *counter = &tally->counters.items[number];
    if (row->state)
        counter->state = row->state;
    if (row->state || !add_to_scope(tally, number, row))
        return;
    counter->has_value = true;
    counter->has_fraction |= row->value != floor(row->value);
    mean_add(&counter->running, row->running_percent);
    mean_add(&counter->variation, row->variation_percent);
    tally->open_counter = row->running_percent == 100 ? number + 1 : 0;
    add_value(tally, number, row);
    note_wall_time(tally, counter, row);
}

static bool has_counter(const Tally *tally, const char *patterns)
{
    EACH (counter, tally->counters)
        if (matches_any(counter->name, patterns))
            return true;
    return false;
}

/*
 * Intervals, CSV and JSON have no title that says whether whole CPUs were counted. But only in that
 * mode does perf give counts by CPU, or use cpu-clock instead of task-clock among its default
 * events.
 */
static bool seems_system_wide(const Tally *tally)
{
    return tally->has_cpu_scopes ||
           (has_counter(tally, "cpu-clock") && !has_counter(tally, "task-clock*") &&
            has_counter(tally, "context-switches") && has_counter(tally, "cpu-migrations") &&
            has_counter(tally, "page-faults"));
}

void tally_end(Tally *tally, Execution execution)
{
    Process *process = &tally->processes.items[tally->process];
    double from_rows =
        tally->stop > 0 ? tally->stop : known_or(tally->duration, tally->implied_wall);
    close_interval(tally);
    mean_add(&process->wall, known_or(execution.wall, from_rows));
    mean_add(&process->user, execution.user);
    mean_add(&process->system, execution.system);
    mean_add(&tally->repetitions, execution.repetitions);
    if (execution.is_system_wide || (!execution.has_target && seems_system_wide(tally)))
        writer_flag(tally->writer, MEASURE_SYSTEM_WIDE);
}

static Count mean_count(const Cells *cells, size_t number)
{
    const Cell *cell = &cells->cells.items[number];
    return (Count){.counter = counter_id(cell_key(cells, number)),
                   .value = cell->total / (double)cell->executions};
}

static void write_counters(Tally *tally)
{
    EACH (counter, tally->counters)
        counters_define(tally->output, counter->name,
                        &(CounterNotes){.unit = unit_of(counter),
                                        .state = counter->has_value ? NULL : counter->state,
                                        .running_percent = mean_of(counter->running),
                                        .variation_percent = mean_of(counter->variation)});
    const Cells *cells = &tally->by_process;
    for (size_t i = 0; i < cells->cells.count; i++)
        counters_add(tally->output, process_id(tally, cell_key(cells, i).place),
                     mean_count(cells, i));
    shares_write(tally->shares, tally->output);
}

static void write_scopes(Tally *tally)
{
    const Cells *cells = &tally->by_scope;
    for (size_t i = 0; i < cells->cells.count; i++) {
        Span name = tally->scopes.keys.items[cell_key(cells, i).place];
        if (name.length)
            counters_add_to_scope(tally->output, counters_scope(tally->output, name.at),
                                  mean_count(cells, i));
    }
}

static void write_times(Tally *tally)
{
    Writer *writer = tally->writer;
    double wall = MISSING, user = 0, system = 0;
    EACH (process, tally->processes) {
        wall = fmax(wall, mean_of(process->wall));
        user += mean_of(process->user);
        system += mean_of(process->system);
        if (!known(process->rank))
            continue;
        int64_t id = (int64_t)process_id(tally, (size_t)(process - tally->processes.items));
        writer_process(writer, process_row(id, process->rank));
        writer_put(writer, "process_time(region, process, wall_seconds)",
                   VALUES(NUMBER(0), NUMBER(id), NUMBER(mean_of(process->wall))));
    }
    writer_measure(writer, MEASURE_WALL_SECONDS, wall);
    writer_measure(writer, MEASURE_USER_SECONDS, user);
    writer_measure(writer, MEASURE_SYSTEM_SECONDS, system);
    writer_measure(writer, MEASURE_REPETITIONS, mean_of(tally->repetitions));
    if (tally->execution > tally->processes.count)
        writer_measure(writer, MEASURE_MERGED_EXECUTIONS,
                       ceil((double)tally->execution / (double)tally->processes.count));
}

void tally_finish(Tally *tally)
{
    write_counters(tally);
    write_scopes(tally);
    counters_finish(tally->output);
    write_times(tally);
}
