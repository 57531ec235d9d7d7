#include "analysis/time/job.h"

#include "analysis/run_store.h"
#include "analysis/time/allocation.h"
#include "analysis/time/rank_sums.h"
#include "base/text.h"
#include "store/classify/programs.h"

#define USAGE " FROM usage WHERE source = ?1"
#define PROCESSES " FROM process WHERE source = ?1"

static double cpu_seconds(Run *run, const Source *source)
{
    double used = store_number(run->store, "SELECT sum(user_seconds + system_seconds)" USAGE,
                               VALUES(NUMBER(source->id)));
    return known_or(used, rank_sums(run, source, 0)->cpu);
}

static double gflops_per_second(Run *run, const Source *source)
{
    const RankSums *sums = rank_sums(run, source, 0);
    return ratio(sums->flops / 1e9, sums->longest);
}

const MetricSpec job_metrics[] = {
    {{"wall_seconds", "Total Time", UNIT_SECONDS,
      "The elapsed time (wallclock) of the longest rank or process."}},
    {{"cpu_seconds", "CPU Time", UNIT_SECONDS, "User and system time, summed over all threads."},
     .compute = cpu_seconds},
    {{"ranks", "MPI Ranks", UNIT_COUNT, "The ranks that the profile holds."},
     "SELECT ranks FROM source WHERE id = ?1"},
    {{"ranks_declared", "Declared Ranks", UNIT_COUNT,
      "The ranks that the profile says the job had."}},
    {{"hosts", "Nodes", UNIT_COUNT, "The distinct host names in the profile."},
     "SELECT nullif(count(*), 0) FROM node WHERE source = ?1"},
    {{"hosts_declared", "Declared Nodes", UNIT_COUNT,
      "The nodes that the profile says the job had."}},
    {{"processes", "Processes", UNIT_COUNT, "The processes that the profile holds."},
     "SELECT nullif(count(*), 0)" PROCESSES},
    {{"threads", "Threads", UNIT_COUNT, "The threads that were observed, in all processes."},
     "SELECT nullif(count(*), 0) FROM thread WHERE source = ?1"},
    {GFLOPS_COLUMN, .compute = gflops_per_second},
    {{"memory_bytes", "Total Memory", UNIT_BYTES,
      "The peak memory of each rank, summed. Pages that ranks share count once for each."},
     "SELECT coalesce((SELECT sum(memory_bytes)" USAGE
     "), avg(memory_bytes) * count(*))" PROCESSES},
    {{"memory_ranks", "Ranks With Memory", UNIT_COUNT,
      "The ranks whose memory was measured. The total takes the others to be like them."},
     "SELECT nullif(count(memory_bytes), 0)" PROCESSES},
    {{"switch_sent_bytes", "Switch Sent", UNIT_BYTES,
      "What the network adapters counted going out."},
     "SELECT sum(switch_sent_bytes)" PROCESSES},
    {{"switch_received_bytes", "Switch Received", UNIT_BYTES,
      "What the network adapters counted coming in."},
     "SELECT sum(switch_received_bytes)" PROCESSES},
    {{"energy_joules", "Energy (J)", UNIT_NUMBER,
      "The energy that the nodes used, each counted once."},
     "SELECT sum(joules) FROM node WHERE source = ?1"},
    {{NULL}},
};

typedef struct {
    const char *name;
    Text ranks;
    double first, last; /* the range of ranks that is being collected */
    double processes, memory, sent, received, joules;
} Host;

static void close_range(Host *host)
{
    if (!known(host->first))
        return;
    text_printf(&host->ranks, "%s%.0f", host->ranks.length ? ", " : "", host->first);
    if (host->last > host->first)
        text_printf(&host->ranks, "-%.0f", host->last);
}

static void add_process(Host *host, const Query *row)
{
    double rank = query_number(row, 1);
    if (rank != host->last + 1) {
        close_range(host);
        host->first = rank;
    }
    host->last = rank;
    host->processes++;
    /* The sum is missing if any rank's is, because a partial sum would mislead. */
    host->memory += query_number(row, 2);
    host->sent = add_known(host->sent, query_number(row, 3));
    host->received = add_known(host->received, query_number(row, 4));
}

static void fill_hosts(Table *table)
{
    Run *run = table->run;
    Values source = VALUES(NUMBER(table->source->id));
    LIST(Host) hosts = {0};
    EACH_ROW (row, run->store, "SELECT name, joules FROM node WHERE source = ? ORDER BY id", source)
        PUSH(run->pool, hosts,
             (Host){pool_copy(run->pool, query_text(&row, 0)), text_new(run->pool), MISSING,
                    MISSING, .sent = MISSING, .received = MISSING,
                    .joules = query_number(&row, 1)});
    EACH_ROW (row, run->store,
              "SELECT node, rank, memory_bytes, switch_sent_bytes, switch_received_bytes" PROCESSES
              " ORDER BY id",
              source)
        if ((size_t)query_id(&row, 0) - 1 < hosts.count)
            add_process(&hosts.items[query_id(&row, 0) - 1], &row);
    EACH (host, hosts) {
        close_range(host);
        table_add(table, VALUES(TEXT(host->name), NUMBER(host->processes),
                                TEXT(host->ranks.length ? host->ranks.data : NULL),
                                NUMBER(host->processes > 0 ? host->memory : MISSING),
                                NUMBER(host->sent), NUMBER(host->received), NUMBER(host->joules)));
    }
}

const TableSpec hosts_table = {
    .name = "hosts",
    .help = "each node, with its ranks, memory and network traffic",
    .columns =
        (const Column[]){
            {"host", "Host", UNIT_TEXT},
            {"processes", "Processes", UNIT_COUNT, NULL, FOLD_SUM},
            {"ranks", "Ranks", UNIT_TEXT},
            {"memory_bytes", "Memory", UNIT_BYTES, "The peak memory of the node's ranks, summed.",
             FOLD_SUM},
            {"switch_sent_bytes", "Switch sent", UNIT_BYTES, NULL, FOLD_SUM},
            {"switch_received_bytes", "Switch received", UNIT_BYTES, NULL, FOLD_SUM},
            {"joules", "Energy (J)", UNIT_NUMBER, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = "node",
    .fill = fill_hosts,
};

const TableSpec properties_table = {
    .name = "properties",
    .help = "what the tools recorded of the machine, the executable and the environment",
    .columns =
        (const Column[]){
            {"section", "Section", UNIT_TEXT},
            {"key", "Name", UNIT_TEXT},
            {"value", "Value", UNIT_TEXT},
            {NULL},
        },
    .needs = "property",
    .sql = "SELECT section, key, value FROM property AS p JOIN source AS s ON s.id = p.source"
           " WHERE s.run = (SELECT run FROM source WHERE id = ?1) ORDER BY priority, s.id, p.id",
};

const TableSpec tool_costs_table = {
    .name = "tool_costs",
    .help = "what the profiler itself needed on each rank",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"log_seconds", "Writing the log", UNIT_DURATION, NULL, FOLD_MAX},
            {"report_seconds", "Preparing the report", UNIT_DURATION, NULL, FOLD_MAX},
            {"entries", "Table entries", UNIT_COUNT,
             "The distinct combinations of call, size, peer and region that the rank logged.",
             FOLD_MAX},
            {NULL},
        },
    .needs = "process WHERE coalesce(tool_entries, tool_log_seconds) NOT NULL",
    .sql =
        "SELECT rank, tool_log_seconds, tool_report_seconds, tool_entries" PROCESSES " ORDER BY id",
    .is_large = true,
};

bool run_has_rank(Run *run, int64_t rank)
{
    return store_number(run->store,
                        "SELECT count(*) FROM process WHERE rank = ?2"
                        " AND source IN (SELECT id FROM source WHERE run = ?1)",
                        VALUES(NUMBER(run->serial), NUMBER(rank))) > 0;
}

static bool is_inert(const char *command)
{
    static const char inert[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                " _./=:,+-";
    return command && command[0] != '-' && !command[strspn(command, inert)];
}

/* Whether the command starts its program through a launcher, or under a profiler. */
static bool is_launched(Pool *pool, const char *command)
{
    for (Span rest = span_of(command), word; span_split(&rest, ' ', &word);) {
        ProgramRole role = program_role(span_copy(pool, word));
        if (role == PROGRAM_LAUNCHER || (role == PROGRAM_MONITOR && rest.length))
            return true;
    }
    return false;
}

const char *program_command(Run *run)
{
    if (is_inert(run->command) && !is_launched(run->pool, run->command))
        return run->command;
    /* The other kinds of program are found in PATH, and mean nothing without their arguments. */
    ProgramRole role = program_role(run->app);
    if (run_is_only_accounting(run) || (role != PROGRAM_APPLICATION && role != PROGRAM_SCRIPT))
        return NULL;
    return is_inert(run->app) && !strchr(run->app, ' ') ? pool_printf(run->pool, "./%s", run->app)
                                                        : NULL;
}
