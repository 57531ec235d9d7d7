#include "analysis/time/breakdown.h"

/* A part is either some activities of its state or, if it names none, the rest of that state. */
typedef struct {
    TimePart part;
    ActivitySet activities;
} PartSpec;

/* clang-format off */
static const PartSpec specs[] = {
    {{"computation", "Computation", "Computation", STATE_WORKING}},
    {{"maths", "Maths libraries", "Math", STATE_WORKING}, ACTIVITY_RANGE(ACTIVITY_MATHS, ACTIVITY_LIBM)},
    {{"interpreter", "Interpreter", "library-1", STATE_WORKING}, ACTIVITY_SET(ACTIVITY_INTERPRETER)},
    {{"allocation", "Allocation", "Memory", STATE_WORKING}, ACTIVITY_SET(ACTIVITY_ALLOCATION)},
    {{"copying", "Copying and strings", "String", STATE_WORKING}, ACTIVITY_RANGE(ACTIVITY_COPY, ACTIVITY_STRING)},
    {{"io", "I/O", "IO", STATE_IO}},
    {{"page_faults", "Page faults", "page-faults", STATE_KERNEL}, ACTIVITY_RANGE(ACTIVITY_PAGE_FAULT, ACTIVITY_MAPPING)},
    {{"kernel", "Kernel", "System", STATE_KERNEL}},
    {{"mpi", "In MPI", "MPI", STATE_MPI}},
    {{"mpi_startup", "MPI start-up", "library-2", STATE_MPI}, ACTIVITY_SET(ACTIVITY_MPI_STARTUP)},
    {{"threads", "Waiting for other threads", "OMP", STATE_THREADS}},
    {{"shared_core", "Sharing a core", "shared-core", STATE_SHARED_CORE}},
    {{"taken_core", "Core taken by other work", "taken-core", STATE_TAKEN_CORE}},
    {{"asleep", "Asleep", "asleep", STATE_ASLEEP}},
    {{"unseen", "Not seen by the profiler", "Idle", STATE_UNSEEN}},
};
/* clang-format on */

TimePart state_part(State state)
{
    const PartSpec *spec = specs;
    while (spec->part.state != state || spec->activities)
        spec++;
    return spec->part;
}

TimePart activity_part(Activity activity)
{
    for (const PartSpec *spec = specs; spec < specs + COUNT_OF(specs); spec++)
        if (activity_is(activity, spec->activities))
            return spec->part;
    return state_part(activity_state(activity));
}

static double mean_in(const Account *account, ActivitySet activities)
{
    double sum = 0;
    EACH (worker, account->workers)
        sum += code_seconds(worker->code, activities);
    return sum / (double)account->workers.count;
}

static double seconds_of(const Account *account, const PartSpec *spec)
{
    if (spec->activities)
        return mean_in(account, spec->activities);
    ActivitySet others = 0;
    for (const PartSpec *other = specs; other < specs + COUNT_OF(specs); other++)
        others |= other->part.state == spec->part.state ? other->activities : 0;
    return account_mean(account, spec->part.state) - mean_in(account, others);
}

static void add(Pool *pool, TimeParts *parts, TimePart part, double seconds)
{
    part.seconds = seconds;
    if (seconds > ROUNDING_SECONDS)
        PUSH(pool, *parts, part);
}

/*
 * Divides the time in MPI into waiting for the slowest rank and communication. While a rank's main
 * thread is in MPI, its other threads idle for the same reason, so their waiting is divided too.
 * Returns how much of the threads' waiting was used for that.
 */
static double add_mpi(Pool *pool, TimeParts *parts, const Balance *balance, double mpi,
                      double threads)
{
    double launch = fmin(balance->launch_seconds, mpi);
    add(pool, parts,
        (TimePart){"mpi_startup", "Waiting for the last rank to start", "library-2", STATE_MPI},
        launch);
    mpi -= launch;
    double startup = fmin(balance->startup_seconds, mpi + threads);
    add(pool, parts, activity_part(ACTIVITY_MPI_STARTUP), startup);
    double idle_at_startup = fmax(startup - mpi, 0);
    mpi -= startup - idle_at_startup;
    threads -= idle_at_startup;
    double lost = balance->imbalance_seconds + balance->communication_seconds;
    double divided = fmax(fmin(lost, mpi + threads), mpi);
    double imbalance = fmin(balance->imbalance_seconds, divided);
    double communication = fmin(balance->communication_seconds, divided - imbalance);
    add(pool, parts, (TimePart){"imbalance", "Waiting for the slowest rank", "MPI", STATE_MPI},
        imbalance);
    add(pool, parts, (TimePart){"communication", "Communication", "communication", STATE_MPI},
        communication);
    add(pool, parts,
        (TimePart){"mpi", "In MPI, beside other threads' work", "mpi-beside", STATE_MPI},
        divided - imbalance - communication);
    return idle_at_startup + divided - mpi;
}

TimeParts time_parts(Run *run, const Account *account)
{
    const Balance *balance = balance_in(run, account->source, 0);
    bool is_divided = balance && (balance->ranks.count > 1 || balance->startup_seconds > 0);
    TimeParts parts = {0};
    double threads = account_mean(account, STATE_THREADS);
    for (const PartSpec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        double seconds = spec->part.state == STATE_THREADS ? threads : seconds_of(account, spec);
        /*
         * A timer also counts the wait for other ranks to start or end, so that wait is divided
         * too.
         */
        if (is_divided && account->is_measured && spec->part.state == STATE_MPI)
            seconds = spec->activities ? 0 : account_mean(account, STATE_MPI);
        if (same(spec->part.key, "mpi") && is_divided)
            threads -= add_mpi(run->pool, &parts, balance, seconds, threads);
        else
            add(run->pool, &parts, spec->part, seconds);
    }
    return parts;
}

static void fill_time(Table *table)
{
    const Account *account = account_of(table->run);
    table->source = account ? account->source : NULL;
    if (!account)
        return;
    TimeParts parts = time_parts(table->run, account);
    EACH (part, parts)
        table_add(table, VALUES(TEXT(part->key), TEXT(state_key(part->state)),
                                NUMBER(account->is_timed ? part->seconds : MISSING),
                                NUMBER(100 * part->seconds / account->length)));
}

const TableSpec time_table = {
    .name = "time",
    .help = "where the run's time went, in parts that add up to its length",
    .columns =
        (const Column[]){
            {"part", "Part", UNIT_TEXT},
            {"state", "State", UNIT_TEXT},
            {"seconds", "Time", UNIT_SECONDS, "The mean over the workers.", FOLD_SUM},
            {"percent", "Share", UNIT_PERCENT, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = ANY_SOURCE,
    .fill = fill_time,
};
