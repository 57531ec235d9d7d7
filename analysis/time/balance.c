#include "analysis/time/balance.h"

#include "analysis/io/io_log.h"
#include "analysis/run_store.h"
#include "analysis/time/length.h"
#include "analysis/time/thread_account.h"

#define RANK_TIMES                                                                         \
    "(SELECT source FROM process_time WHERE region = 0 AND mpi_seconds NOT NULL UNION ALL" \
    " SELECT t.source FROM thread AS t JOIN source AS s ON s.id = t.source"                \
    " WHERE s.ranks > 1 AND seconds NOT NULL"                                              \
    " AND EXISTS (SELECT 1 FROM " HAS_CATEGORIES " WHERE source = s.id))"

#define NOTABLE_IO 0.01

/* Starts that differ by less than this share of the run count as simultaneous. */
#define NOTABLE_STAGGER 0.02

static Strings host_names(Run *run, const Source *source)
{
    Strings names = {0};
    PUSH(run->pool, names, NULL);
    EACH_ROW (row, run->store, "SELECT name FROM node WHERE source = ? ORDER BY id",
              VALUES(NUMBER(source->id)))
        PUSH(run->pool, names, pool_copy(run->pool, query_text(&row, 0)));
    return names;
}

static Rank rank_from(const Query *row, Strings hosts)
{
    Rank rank = {query_id(row, 0), query_id(row, 1), .sampled = MISSING};
    double *figures[] = {&rank.rank, &rank.wall,     &rank.user,   &rank.system,
                         &rank.mpi,  &rank.io,       &rank.flops,  &rank.memory,
                         &rank.sent, &rank.received, &rank.started};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        *figures[i] = query_number(row, (int)i + 2);
    rank.host = (size_t)rank.node < hosts.count ? hosts.items[rank.node] : NULL;
    /* If several threads call MPI, their time in it can exceed the wall time. */
    rank.useful = rank.mpi > rank.wall ? 0 : rank.wall - rank.mpi;
    rank.computing = rank.useful - fmin(known_or(rank.io, 0), rank.useful);
    rank.waiting = rank.wall - rank.useful;
    return rank;
}

/*
 * If a rank's clock starts before MPI_Init, an early rank waits there for the last one, and that is
 * not computation. The nodes' clocks may differ, so a head start counts only as far as it also
 * shows in the wall time.
 */
static void remove_head_starts(Balance *balance)
{
    Spread starts = {0}, walls = {0};
    EACH (rank, balance->ranks) {
        spread_add(&starts, rank->started, 0);
        spread_add(&walls, rank->wall, 0);
    }
    if (starts.count < walls.count ||
        fmin(starts.max - starts.min, walls.max - walls.min) < NOTABLE_STAGGER * walls.max)
        return;
    EACH (rank, balance->ranks) {
        double early =
            fmin(fmin(starts.max - rank->started, rank->wall - walls.min), rank->computing);
        rank->useful -= early;
        rank->computing -= early;
    }
}

static void summarise(Balance *balance)
{
    double together = 0; /* the wall time without the wait for the last rank to start */
    EACH (rank, balance->ranks) {
        spread_add(&balance->wall, rank->wall, rank->rank);
        spread_add(&balance->mpi, rank->mpi, rank->rank);
        spread_add(&balance->useful, rank->useful, rank->rank);
        spread_add(&balance->computing, rank->computing, rank->rank);
        together = fmax(together, rank->useful + rank->waiting);
        balance->has_notable_io |= rank->io > NOTABLE_IO * rank->wall;
        if (!balance->busiest || rank->useful > balance->busiest->useful)
            balance->busiest = rank;
    }
    double mean = spread_mean(balance->useful), most = balance->useful.max;
    double wall = balance->wall.max;
    balance->imbalance_seconds = fmax(most - mean, 0);
    balance->communication_seconds = together - most;
    balance->launch_seconds = fmax(wall - together, 0);
    balance->load_balance = ratio(mean, most);
    balance->communication_efficiency = ratio(most, wall);
    balance->parallel_efficiency = ratio(mean, wall);
}

/* Returns the time in which a worker ran, or slept for I/O or for a message. */
static double active_time(const Worker *worker)
{
    double seconds = 0;
    EACH (time, worker->code)
        if (time->origin != FROM_SLEEP || time->activity != ACTIVITY_MPI_STARTUP)
            seconds += time->seconds;
    return seconds;
}

/* The other threads of a rank spin or idle while one is in MPI, and that is not useful time. */
static Rank rank_from_team(Workers team)
{
    const Worker *caller = team_mpi_caller(team), *busiest = team_busiest(team);
    const Place *process = team.items->thread->parent;
    double outside_mpi = code_seconds(caller->code, ALL_ACTIVITIES & ~MPI_ACTIVITIES);
    Rank rank = {.process = process->id,
                 .node = process->parent->id,
                 .host = process->parent->name,
                 .rank = process->number,
                 .mpi = active_time(caller) - outside_mpi,
                 .io = busiest->seconds[STATE_IO],
                 .useful = fmax(outside_mpi, worker_busy(busiest)),
                 .sampled = process->parts.items[0]->seconds};
    rank.user = rank.system = rank.flops = rank.memory = rank.sent = rank.received = MISSING;
    rank.wall = fmax(active_time(caller), rank.useful);
    rank.computing = rank.useful - rank.io;
    rank.waiting = rank.wall - rank.useful;
    return rank;
}

static const Balance *from_threads(Run *run, Balance *balance)
{
    const Account *account = thread_account(run, balance->source);
    if (!account || account->team_count < 2 ||
        source_measure(run, balance->source, MEASURE_SAMPLES_ARE_TIME) == 0)
        return NULL;
    for (size_t i = 0; i < account->workers.count;) {
        Workers team = account_team(account, &account->workers.items[i]);
        PUSH(run->pool, balance->ranks, rank_from_team(team));
        i += team.count;
    }
    balance->is_sampled = true;
    balance->length = account->length;
    summarise(balance);
    return balance;
}

/*
 * MPI profilers count any I/O that they do not time as computation. A log of the same execution's
 * files tells how much that is. MPI-IO that was timed as MPI is already outside the computation.
 */
static void add_logged_io(Run *run, Balance *balance)
{
    const IoLog *log = io_log_of(run);
    if (!log || !known(log->mean_seconds) || log->rank_count != (double)balance->ranks.count ||
        log->length != source_duration(run, balance->source))
        return;
    double *in_mpi = NEW_ARRAY(run->pool, double, balance->ranks.count);
    EACH_ROW (row, run->store,
              "SELECT process, total(seconds) FROM call_time WHERE source = ?1 AND region = 0"
              " AND call IN (SELECT id FROM call WHERE source = ?1 AND family = 'mpi'"
              "  AND name GLOB 'MPI_File_*') GROUP BY process",
              VALUES(NUMBER(balance->source->id))) {
        size_t place = balance_find(balance, query_id(&row, 0));
        if (place != NOT_FOUND)
            in_mpi[place] = query_number(&row, 1);
    }
    EACH (rank, balance->ranks) {
        double logged = io_log_rank_seconds(log, rank->rank) - in_mpi[rank - balance->ranks.items];
        rank->io = fmax(known_or(rank->io, 0), fmin(logged, rank->useful));
        rank->computing = rank->useful - fmin(rank->io, rank->useful);
    }
    balance->has_logged_io = true;
}

/* Timers of MPI count a rank's own loop around a polling call as computation. */
static void remove_polling(Run *run, Balance *balance)
{
    const Account *account = thread_account(run, balance->source);
    if (!account)
        return;
    EACH (worker, account->workers) {
        size_t place = worker->polling_seconds > 0
                           ? balance_find(balance, worker->thread->parent->id)
                           : NOT_FOUND;
        if (place == NOT_FOUND)
            continue;
        Rank *rank = &balance->ranks.items[place];
        double more = fmin(fmax(worker->polling_seconds - rank->polling, 0), rank->computing);
        rank->polling += more;
        rank->waiting += more;
        rank->useful -= more;
        rank->computing -= more;
    }
}

/*
 * Timers around the whole program include MPI_Init and MPI_Finalize, and a rank that starts late
 * has a shorter time. Neither is communication, and no change to the messages would save it.
 */
static void set_startup_apart(Run *run, Balance *balance)
{
    double timed = store_number(
        run->store,
        "SELECT total(seconds) FROM call_time WHERE source = ?1 AND region = 0 AND process = ?2"
        " AND call IN (SELECT id FROM call WHERE source = ?1 AND role = 'startup')",
        VALUES(NUMBER(balance->source->id), NUMBER(balance->busiest->process)));
    double untimed = balance->wall.max - balance->busiest->wall;
    balance->startup_seconds = fmin(timed + untimed, balance->communication_seconds);
    balance->communication_seconds -= balance->startup_seconds;
}

static const void *compute_balance(Run *run, const void *subject, int64_t region)
{
    Balance *balance = NEW(run->pool, Balance);
    balance->source = subject;
    Strings hosts = host_names(run, balance->source);
    EACH_ROW (row, run->store,
              "SELECT id, node, ifnull(rank, id - 1), wall_seconds, user_seconds, system_seconds,"
              " mpi_seconds, io_seconds, flops, memory_bytes, switch_sent_bytes, "
              "switch_received_bytes, started"
              " FROM process_time AS t JOIN process AS p ON p.source = ?1 AND p.id = t.process"
              " WHERE t.source = ?1 AND region = ?2 AND wall_seconds + mpi_seconds NOT NULL"
              " ORDER BY t.process",
              VALUES(NUMBER(balance->source->id), NUMBER(region)))
        PUSH(run->pool, balance->ranks, rank_from(&row, hosts));
    if (!balance->ranks.count)
        return region ? NULL : from_threads(run, balance);
    if (!region && source_flag(run, balance->source, MEASURE_WALL_INCLUDES_STARTUP))
        remove_head_starts(balance);
    if (!region && source_flag(run, balance->source, MEASURE_TIMES_ARE_MEASURED))
        remove_polling(run, balance);
    if (!region)
        add_logged_io(run, balance);
    summarise(balance);
    if (!region && source_flag(run, balance->source, MEASURE_TIMES_ARE_ELAPSED))
        set_startup_apart(run, balance);
    balance->length = fmax(source_duration(run, balance->source), balance->wall.max);
    return balance;
}

const Balance *balance_in(Run *run, const Source *source, int64_t region)
{
    return source ? run_memo(run, compute_balance, source, region) : NULL;
}

const Balance *balance_of(Run *run, int64_t region)
{
    return balance_in(run, run_source(run, RANK_TIMES), region);
}

double *rank_values(Pool *pool, const Balance *balance, size_t offset)
{
    double *values = NEW_ARRAY(pool, double, balance->ranks.count);
    for (size_t i = 0; i < balance->ranks.count; i++)
        memcpy(&values[i], (const char *)&balance->ranks.items[i] + offset, sizeof(double));
    return values;
}

static int by_process(const void *process, const void *rank)
{
    return COMPARE(*(const int64_t *)process, ((const Rank *)rank)->process);
}

size_t balance_find(const Balance *balance, int64_t process)
{
    size_t usual = (size_t)process - 1; /* This is its index if no rank is missing. */
    if (usual < balance->ranks.count && balance->ranks.items[usual].process == process)
        return usual;
    const Rank *rank =
        bsearch(&process, balance->ranks.items, balance->ranks.count, sizeof(Rank), by_process);
    return rank ? (size_t)(rank - balance->ranks.items) : NOT_FOUND;
}

static int by_number(const void *number, const void *rank)
{
    return COMPARE(*(const double *)number, ((const Rank *)rank)->rank);
}

size_t balance_find_rank(const Balance *balance, double number)
{
    if (!(number >= 0))
        return NOT_FOUND;
    if (number < (double)balance->ranks.count &&
        balance->ranks.items[(size_t)number].rank == number)
        return (size_t)number;
    const Rank *rank =
        bsearch(&number, balance->ranks.items, balance->ranks.count, sizeof(Rank), by_number);
    return rank ? (size_t)(rank - balance->ranks.items) : NOT_FOUND;
}

static const Balance *whole(Run *run, const Source *source)
{
    static const Balance none = {.mpi.sum = NAN,
                                 .load_balance = NAN,
                                 .communication_efficiency = NAN,
                                 .parallel_efficiency = NAN};
    const Balance *balance = balance_in(run, source, 0);
    return balance ? balance : &none;
}

static double mpi_percent(Run *run, const Source *source)
{
    const Balance *balance = whole(run, source);
    return 100 * ratio(balance->mpi.sum, (double)balance->ranks.count * balance->wall.max);
}

static double parallel_efficiency(Run *run, const Source *source)
{
    return whole(run, source)->parallel_efficiency;
}

static double load_balance(Run *run, const Source *source)
{
    return whole(run, source)->load_balance;
}

static double communication_efficiency(Run *run, const Source *source)
{
    return whole(run, source)->communication_efficiency;
}

typedef struct {
    double useful, ranks;
} NodeLoad;

static double node_balance(Run *run, const Source *source)
{
    const Balance *balance = whole(run, source);
    LIST(NodeLoad) nodes = {0};
    EACH (rank, balance->ranks) {
        if (!rank->host)
            return MISSING;
        while (nodes.count < (size_t)rank->node)
            PUSH(run->pool, nodes, (NodeLoad){0});
        nodes.items[rank->node - 1].useful += rank->useful;
        nodes.items[rank->node - 1].ranks++;
    }
    double most = MISSING;
    EACH (node, nodes)
        most = fmax(most, ratio(node->useful, node->ranks));
    return nodes.count > 1 ? ratio(spread_mean(balance->useful), most) : MISSING;
}

static double balance_within_nodes(Run *run, const Source *source)
{
    return ratio(load_balance(run, source), node_balance(run, source));
}

#define POP_GRADES .good = 0.8, .bad = 0.6

const MetricSpec balance_metrics[] = {
    {{"mpi_percent", "Time in MPI (%comm)", UNIT_PERCENT,
      "The share of the run's time that is in MPI, averaged over all ranks."},
     .compute = mpi_percent},
    {{"parallel_efficiency", "Parallel efficiency", UNIT_FRACTION,
      "The share of the run that the average rank spends outside MPI. A rank that ends early "
      "counts as waiting. It equals load balance times communication efficiency. 80 % or more is "
      "good.",
      POP_GRADES},
     .compute = parallel_efficiency},
    {{"load_balance", "Load balance", UNIT_FRACTION,
      "The ranks' mean time outside MPI, divided by that of the busiest rank.", POP_GRADES},
     .compute = load_balance},
    {{"load_balance_between_nodes", "Between nodes", UNIT_FRACTION,
      "The mean time outside MPI of all ranks, divided by that of the busiest node's ranks.",
      POP_GRADES},
     .compute = node_balance},
    {{"load_balance_within_nodes", "Within nodes", UNIT_FRACTION,
      "The mean time outside MPI on the busiest node, divided by that of the busiest rank.",
      POP_GRADES},
     .compute = balance_within_nodes},
    {{"communication_efficiency", "Communication efficiency", UNIT_FRACTION,
      "The share of the run that the busiest rank spends outside MPI. It also falls if a different "
      "rank is late in each step.",
      POP_GRADES},
     .compute = communication_efficiency},
    {{NULL}},
};

static void fill_ranks(Table *table)
{
    const Balance *balance = balance_of(table->run, table->scope);
    if (balance)
        EACH (rank, balance->ranks)
            table_add(table, VALUES(NUMBER(rank->rank), TEXT(rank->host),
                                    NUMBER(balance->is_sampled ? MISSING : rank->wall),
                                    NUMBER(rank->mpi), NUMBER(rank->memory), NUMBER(rank->useful),
                                    NUMBER(rank->user), NUMBER(rank->system), NUMBER(rank->io),
                                    NUMBER(rank->flops), NUMBER(rank->sampled),
                                    NUMBER(rank->polling > 0 ? rank->polling : MISSING)));
}

const TableSpec ranks_table = {
    .name = "ranks",
    .help = "each rank's times and memory",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"host", "Host", UNIT_TEXT},
            {"wall_seconds", "Wall", UNIT_SECONDS},
            {"mpi_seconds", "In MPI", UNIT_SECONDS},
            {"memory_bytes", "Memory", UNIT_BYTES},
            {"useful_seconds", "Outside MPI", UNIT_SECONDS, "The time in computation and I/O."},
            {"user_seconds", "User", UNIT_SECONDS,
             "CPU time in the program, over all its threads."},
            {"system_seconds", "System", UNIT_SECONDS, "CPU time in the kernel."},
            {"io_seconds", "I/O", UNIT_SECONDS},
            {"flops", "Flops", UNIT_AMOUNT},
            {"sampled_seconds", "Main thread", UNIT_SECONDS,
             "The CPU time that was sampled in the rank's main thread. Time off the CPU is not in "
             "it."},
            {"polling_seconds", "Polling", UNIT_SECONDS,
             "Waiting in the program's own loops around calls such as MPI_Test."},
            {NULL},
        },
    .needs = RANK_TIMES,
    .fill = fill_ranks,
};

const Source *timed_ranks_source(Run *run)
{
    return run_source(run, "process_time");
}
