#include "analysis/calls/calls.h"

#include "analysis/calls/sampled_calls.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"
#include "analysis/time/rank_sums.h"

#define MPI "family = 'mpi'"
#define IO "family IN ('posix', 'mpiio')"
#define OTHER "family NOT IN ('mpi', 'posix', 'mpiio')"

/* clang-format off */
#define WITH_CALL(table) table " AS t JOIN call ON call.source = ?1 AND call.id = t.call"
#define RANK_OF(process) "(SELECT rank FROM process WHERE source = ?1 AND id = " process ")"

/*
 * If a tool gives no volume for a call, it is the sum over the call's events, provided that those
 * cover every call.
 */
#define VOLUME                                                                              \
    "CASE WHEN bytes > 0 OR role IN ('send', 'read', 'write') AND bytes = 0 THEN bytes"     \
    " WHEN bytes IS NULL THEN (SELECT nullif(total(1.0 * e.bytes * e.calls), 0)"            \
    "  * CASE total(e.calls) WHEN t.calls THEN 1 END FROM event_total AS e"                 \
    "  WHERE e.source = ?1 AND e.call = t.call AND e.bytes NOT NULL"                        \
    "  AND e.region IN (SELECT part FROM region_part WHERE source = ?1 AND region = ?2)) END"

/* In these two queries, ?3, ?4 and ?5 are the values of call_wholes(). */
#define CALLS(families)                                                                  \
    "SELECT name, calls, seconds, seconds / ?5, seconds / calls,"                        \
    " CASE WHEN " MPI " THEN 100 * seconds / ?4 END, 100 * seconds / ?3, processes,"     \
    " min_seconds, " RANK_OF("min_process") ", max_seconds, " RANK_OF("max_process") "," \
    " " VOLUME ", role"                                                                  \
    " FROM " WITH_CALL("call_total")                                                     \
    " WHERE t.source = ?1 AND region = ?2 AND " families                                 \
    " ORDER BY seconds DESC, name"

#define EVENTS(families)                                                              \
    "SELECT name, bytes, sum(calls + 0.0), sum(seconds) AS total,"                    \
    " min(min_seconds), max(max_seconds),"                                            \
    " CASE WHEN " MPI " THEN 100 * sum(seconds) / ?4 END, 100 * sum(seconds) / ?3"    \
    " FROM " WITH_CALL("event_total")                                                 \
    " WHERE t.source = ?1 AND " families                                              \
    " AND region IN (SELECT part FROM region_part WHERE source = ?1 AND region = ?2)" \
    " GROUP BY call.id, bytes ORDER BY total DESC, name, bytes"

#define MPI_PERCENT {"mpi_percent", "%MPI", UNIT_PERCENT, \
    "Its share of the MPI time of all ranks.", FOLD_SUM}
#define WALL_PERCENT {"wall_percent", "%Wall", UNIT_PERCENT, \
    "Its share of the run's time, averaged over all ranks.", FOLD_SUM}
/* clang-format on */

static const Column call_columns[] = {
    {"call", "Call", UNIT_CODE},
    {"calls", "Calls", UNIT_COUNT, NULL, FOLD_SUM},
    {"seconds", "Total time", UNIT_SECONDS, "Summed over all ranks.", FOLD_SUM},
    {"mean_seconds", "Mean per rank", UNIT_SECONDS, NULL, FOLD_SUM},
    {"call_seconds", "Per call", UNIT_DURATION},
    MPI_PERCENT,
    WALL_PERCENT,
    {"ranks", "Ranks", UNIT_COUNT},
    {"min_seconds", "Least", UNIT_SECONDS, "The smallest total time of any rank that ran this."},
    {"min_rank", "Rank with least", UNIT_RANK},
    {"max_seconds", "Most", UNIT_SECONDS, "The largest total time of any rank."},
    {"max_rank", "Rank with most", UNIT_RANK},
    {"bytes", "Volume", UNIT_BYTES, "The buffer sizes of all calls, summed.", FOLD_SUM},
    {"role", "Role", UNIT_TEXT},
    {NULL},
};

static const Column event_columns[] = {
    {"call", "Call", UNIT_CODE},
    {"bytes", "Buffer size", UNIT_BYTES,
     "The size of one call's buffer. Calls such as MPI_Wait have none."},
    {"calls", "Calls", UNIT_COUNT, NULL, FOLD_SUM},
    {"seconds", "Total time", UNIT_SECONDS, "Summed over all ranks.", FOLD_SUM},
    {"min_seconds", "Min time", UNIT_DURATION, "The shortest single call.", FOLD_MIN},
    {"max_seconds", "Max time", UNIT_DURATION, "The longest single call.", FOLD_MAX},
    MPI_PERCENT,
    WALL_PERCENT,
    {NULL},
};

#define HAS_EVENTS(families) \
    "call WHERE " families " AND id IN (SELECT call FROM event_total WHERE source = call.source)"

/* A profile without ranks may state its MPI time and its size as measures. */
void call_wholes(const Table *table, Value wholes[TABLE_PARAMETERS])
{
    Run *run = table->run;
    const RankSums *sums = rank_sums(run, table->source, table->scope);
    wholes[0] = NUMBER(source_rank_seconds(run, table->source));
    wholes[1] =
        NUMBER(known_or(sums->mpi, source_measure(run, table->source, MEASURE_MPI_SECONDS)));
    wholes[2] =
        NUMBER(known_or(sums->ranks, source_measure(run, table->source, MEASURE_RANKS_DECLARED)));
}

static void fill_mpi_calls(Table *table)
{
    table->source = run_source(table->run, "call WHERE " MPI);
    if (table->source)
        table_fill_by_query(table, CALLS(MPI));
    else if (!table->scope)
        fill_sampled_calls(table);
}

const TableSpec mpi_calls_table = {.name = "mpi_calls",
                                   .help = "time by MPI call",
                                   .columns = call_columns,
                                   .needs = ANY_SOURCE,
                                   .fill = fill_mpi_calls,
                                   .parameters = call_wholes};

const TableSpec io_calls_table = {.name = "io_calls",
                                  .help = "time by I/O call",
                                  .columns = call_columns,
                                  .needs = "call WHERE " IO,
                                  .sql = CALLS(IO),
                                  .parameters = call_wholes};

const TableSpec other_calls_table = {.name = "other_calls",
                                     .help = "time by call into OpenMP, GPU and other libraries",
                                     .columns = call_columns,
                                     .needs = "call WHERE " OTHER,
                                     .sql = CALLS(OTHER),
                                     .parameters = call_wholes};

const TableSpec mpi_events_table = {.name = "mpi_events",
                                    .help = "time by MPI call and buffer size",
                                    .columns = event_columns,
                                    .needs = HAS_EVENTS(MPI),
                                    .sql = EVENTS(MPI),
                                    .parameters = call_wholes};

const TableSpec io_events_table = {.name = "io_events",
                                   .help = "time by I/O call and request size",
                                   .columns = event_columns,
                                   .needs = HAS_EVENTS(IO),
                                   .sql = EVENTS(IO),
                                   .parameters = call_wholes};

static double io_percent(Run *run, const Source *source)
{
    return 100 * ratio(rank_sums(run, source, 0)->io, source_rank_seconds(run, source));
}

/* The time in the MPI calls whose buffer sizes are known. */
static double event_seconds(Run *run, const Source *source)
{
    return store_number(
        run->store,
        "SELECT sum(seconds) FROM " WITH_CALL("event_total") " WHERE t.source = ?1 AND " MPI,
        VALUES(NUMBER(source->id)));
}

static double detail_percent(Run *run, const Source *source)
{
    return 100 * ratio(event_seconds(run, source), rank_sums(run, source, 0)->mpi);
}

static double error_seconds(Run *run, const Source *source)
{
    double mpi = rank_sums(run, source, 0)->mpi, error = mpi - event_seconds(run, source);
    return fabs(error) <= 1e-9 * mpi ? 0 : error; /* A tiny difference is only a rounding error. */
}

const MetricSpec call_metrics[] = {
    {{"io_percent", "Time in I/O", UNIT_PERCENT,
      "The share of the run's time that is in I/O calls, averaged over all ranks."},
     .compute = io_percent},
    {{"mpi_detail_percent", "Detail", UNIT_PERCENT,
      "The share of the MPI time whose calls are known by size."},
     .compute = detail_percent},
    {{"mpi_error_seconds", "Error", UNIT_SECONDS,
      "The MPI time less that of the calls known by size."},
     .compute = error_seconds},
    {{NULL}},
};

static const void *load_seconds(Run *run, const void *call, int64_t region)
{
    const Balance *balance = balance_of(run, region);
    double *seconds = NEW_ARRAY(run->pool, double, balance->ranks.count);
    EACH_ROW (row, run->store,
              "SELECT process, seconds FROM call_time WHERE source = ?1 AND region = ?2"
              " AND call = (SELECT id FROM call WHERE source = ?1 AND name = ?3)",
              VALUES(NUMBER(balance->source->id), NUMBER(region), TEXT(call))) {
        size_t place = balance_find(balance, query_id(&row, 0));
        if (place != NOT_FOUND)
            seconds[place] = query_number(&row, 1);
    }
    return seconds;
}

const double *call_seconds_by_rank(Run *run, int64_t region, const char *call)
{
    return run_memo_named(run, load_seconds, call, region);
}

const Source *timed_calls_source(Run *run)
{
    return run_source(run, "call");
}
