#include "analysis/calls/call_sites.h"

#include "analysis/calls/calls.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"

static double stated_mpi_percent(Run *run, const Source *source)
{
    return 100 * ratio(source_measure(run, source, MEASURE_MPI_SECONDS),
                       source_rank_seconds(run, source));
}

const MetricSpec call_site_metrics[] = {
    {{"mpi_percent", "Time in MPI (%comm)", UNIT_PERCENT,
      "The share of the run's time that is in MPI, averaged over all ranks."},
     .compute = stated_mpi_percent},
    {{NULL}},
};

static const char sites_query[] =
    "SELECT name, coalesce(file || ':' || line, file, address), function, callers, calls, seconds,"
    " seconds / calls, CASE family WHEN 'mpi' THEN 100 * seconds / ?4 END, 100 * seconds / ?3,"
    " processes, min_seconds, min_rank, max_seconds, max_rank, bytes, bytes / calls, file, line"
    " FROM call_site AS s JOIN call ON call.source = ?1 AND call.id = s.call"
    " WHERE s.source = ?1 ORDER BY seconds DESC, s.id";

const TableSpec call_sites_table = {
    .name = "call_sites",
    .help = "time by call and by the place in the program that made it",
    .columns =
        (const Column[]){
            {"call", "Call", UNIT_CODE},
            {"site", "Site", UNIT_CODE, "The file and line; or the address, if it has no name."},
            {"function", "Function", UNIT_CODE},
            {"callers", "Called from", UNIT_CODE},
            {"calls", "Calls", UNIT_COUNT, NULL, FOLD_SUM},
            {"seconds", "Total time", UNIT_SECONDS, "Summed over all ranks.", FOLD_SUM},
            {"call_seconds", "Per call", UNIT_DURATION},
            {"mpi_percent", "%MPI", UNIT_PERCENT, "Its share of the MPI time of all ranks.",
             FOLD_SUM},
            {"wall_percent", "%Wall", UNIT_PERCENT,
             "Its share of the run's time, averaged over all ranks.", FOLD_SUM},
            {"ranks", "Ranks", UNIT_COUNT},
            {"min_seconds", "Least", UNIT_SECONDS,
             "The smallest total time of any rank that ran this."},
            {"min_rank", "Rank with least", UNIT_RANK},
            {"max_seconds", "Most", UNIT_SECONDS, "The largest total time of any rank."},
            {"max_rank", "Rank with most", UNIT_RANK},
            {"bytes", "Volume", UNIT_BYTES, "The buffer sizes of all calls, summed.", FOLD_SUM},
            {"call_bytes", "Mean size", UNIT_BYTES},
            {"file", "File", UNIT_CODE},
            {"line", "Line", UNIT_ID},
            {NULL},
        },
    .needs = "call_site",
    .sql = sites_query,
    .parameters = call_wholes,
};

static bool has_name(const Table *sites, size_t row)
{
    return table_text(sites, row, "file") || table_text(sites, row, "function");
}

static const char *where_of(const Table *sites, size_t row)
{
    const char *site = table_text(sites, row, "file") ? table_text(sites, row, "site") : NULL;
    const char *function = table_text(sites, row, "function");
    if (site && function)
        return pool_printf(sites->run->pool, "%s in %s", site, function);
    return site ? site : function;
}

/* Where libraries load at random addresses, a profiler may name only one rank's sites. */
static bool names_one_rank(const Table *sites)
{
    size_t named = 0;
    for (size_t row = 0; row < sites->rows.count; row++) {
        if (!has_name(sites, row))
            continue;
        if (table_number(sites, row, "ranks") != 1)
            return false;
        named++;
    }
    return named > 0;
}

CallSite main_call_site(Run *run, const char *calls)
{
    const Table *sites = table_of(run, &call_sites_table, 0);
    bool needs_name = names_one_rank(sites);
    size_t longest = NOT_FOUND;
    double seconds = 0;
    for (size_t row = 0; row < sites->rows.count; row++) {
        if (!matches_any(table_text(sites, row, "call"), calls) ||
            (needs_name && !has_name(sites, row)))
            continue;
        longest = longest == NOT_FOUND ? row : longest;
        seconds += table_number(sites, row, "seconds");
    }
    if (longest == NOT_FOUND)
        return (CallSite){.percent = MISSING};
    return (CallSite){table_text(sites, longest, "call"), where_of(sites, longest),
                      table_text(sites, longest, "function"),
                      100 * ratio(table_number(sites, longest, "seconds"), seconds)};
}
