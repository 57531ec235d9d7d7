#include "analysis/calls/calls.h"

#include "analysis/calls/sampled_calls.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"

#define MPI "family = 'mpi'"
#define IO "family IN ('posix', 'mpiio')"
#define OTHER "family NOT IN ('mpi', 'posix', 'mpiio')"

/* clang-format off */
/* The MPI time and the ranks in the region. A profile without ranks may give them as measures. */
#define WHOLES                                                                    \
    "(SELECT coalesce(sum(mpi_seconds), " MEASURE_SQL("mpi_seconds") ") AS mpi,"  \
    "  coalesce(nullif(count(*), 0), " MEASURE_SQL("ranks_declared") ") AS ranks" \
    "  FROM process_time WHERE source = ?1 AND region = ?2) AS region_sum"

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

#define CALLS(families)                                                                 \
    "SELECT name, calls, seconds, seconds / ranks, seconds / calls,"                    \
    " CASE WHEN " MPI " THEN 100 * seconds / mpi END, 100 * seconds / ?3, processes,"   \
    " min_seconds, " RANK_OF("min_process") ", max_seconds, " RANK_OF("max_process") "," \
    " " VOLUME ", role"                                                                 \
    " FROM " WHOLES " CROSS JOIN " WITH_CALL("call_total")                              \
    " WHERE t.source = ?1 AND region = ?2 AND " families                                \
    " ORDER BY seconds DESC, name"

#define EVENTS(families)                                                              \
    "SELECT name, bytes, sum(calls + 0.0), sum(seconds) AS total,"                    \
    " min(min_seconds), max(max_seconds),"                                            \
    " CASE WHEN " MPI " THEN 100 * sum(seconds) / mpi END, 100 * sum(seconds) / ?3"   \
    " FROM " WHOLES " CROSS JOIN " WITH_CALL("event_total")                           \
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
                                   .whole = source_rank_seconds};

const TableSpec io_calls_table = {.name = "io_calls",
                                  .help = "time by I/O call",
                                  .columns = call_columns,
                                  .needs = "call WHERE " IO,
                                  .sql = CALLS(IO),
                                  .whole = source_rank_seconds};

const TableSpec other_calls_table = {.name = "other_calls",
                                     .help = "time by call into OpenMP, GPU and other libraries",
                                     .columns = call_columns,
                                     .needs = "call WHERE " OTHER,
                                     .sql = CALLS(OTHER),
                                     .whole = source_rank_seconds};

const TableSpec mpi_events_table = {.name = "mpi_events",
                                    .help = "time by MPI call and buffer size",
                                    .columns = event_columns,
                                    .needs = HAS_EVENTS(MPI),
                                    .sql = EVENTS(MPI),
                                    .whole = source_rank_seconds};

const TableSpec io_events_table = {.name = "io_events",
                                   .help = "time by I/O call and request size",
                                   .columns = event_columns,
                                   .needs = HAS_EVENTS(IO),
                                   .sql = EVENTS(IO),
                                   .whole = source_rank_seconds};

static double io_percent(Run *run, const Source *source)
{
    double seconds =
        store_number(run->store, "SELECT sum(io_seconds)" WHOLE_RUN, VALUES(NUMBER(source->id)));
    return 100 * ratio(seconds, source_rank_seconds(run, source));
}

#define EVENT_SECONDS \
    "(SELECT sum(seconds) FROM " WITH_CALL("event_total") " WHERE t.source = ?1 AND " MPI ")"

const MetricSpec call_metrics[] = {
    {{"io_percent", "Time in I/O", UNIT_PERCENT,
      "The share of the run's time that is in I/O calls, averaged over all ranks."},
     .compute = io_percent},
    {{"mpi_detail_percent", "Detail", UNIT_PERCENT,
      "The share of the MPI time whose calls are known by size."},
     "SELECT 100 * " EVENT_SECONDS " / sum(mpi_seconds)" WHOLE_RUN},
    {{"mpi_error_seconds", "Error", UNIT_SECONDS,
      "The MPI time less that of the calls known by size."},
     /* A tiny difference is only a rounding error. */
     "SELECT CASE WHEN abs(error) <= 1e-9 * mpi THEN 0 ELSE error END FROM"
     " (SELECT sum(mpi_seconds) AS mpi, sum(mpi_seconds) - " EVENT_SECONDS " AS error" WHOLE_RUN
     ")"},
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
