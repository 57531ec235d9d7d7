#include "analysis/calls/sampled_calls.h"

#include <ctype.h>

#include "analysis/spread.h"
#include "analysis/time/account.h"

#define UNNAMED_CALL "[unknown MPI call]"

const char *mpi_call_name(Pool *pool, const Function *function)
{
    if (!function)
        return UNNAMED_CALL;
    char *name =
        pool_copy(pool, function->name + (tolower((unsigned char)function->name[0]) == 'p'));
    for (size_t i = 0; name[i]; i++)
        name[i] = (char)(i <= strlen("MPI_") ? toupper : tolower)((unsigned char)name[i]);
    char *suffix = strstr(name, "_f08");
    for (char *end = suffix ? suffix + 1 : name + strlen(name); end[-1] == '_';)
        *--end = '\0';
    return name;
}

typedef struct {
    const char *name;
    double in_worker; /* the running sum for the current worker */
    double in_team;   /* the longest time of any worker of the current rank */
    Spread seconds;   /* over the ranks that were sampled in it */
    bool is_absent_somewhere;
    double absent_at; /* the first rank that has no samples in it */
} Call;

typedef struct {
    Interner functions, names;
    LIST(size_t) by_function; /* for each function, the index of its call in `all` */
    LIST(Call) all;
    size_t teams; /* the number of teams added so far */
    double first_rank;
} Calls;

static Call *call_of(Calls *calls, const Function *function)
{
    Pool *pool = calls->names.pool;
    int64_t id = function ? function->id : 0;
    size_t number = intern(&calls->functions, KEY(id));
    if (number == calls->by_function.count) {
        const char *name = mpi_call_name(pool, function);
        size_t index = intern(&calls->names, span_of(name));
        PUSH(pool, calls->by_function, index);
        if (index == calls->all.count)
            PUSH(pool, calls->all,
                 (Call){.name = name,
                        .is_absent_somewhere = calls->teams > 0,
                        .absent_at = calls->first_rank});
    }
    return &calls->all.items[calls->by_function.items[number]];
}

/* Threads that wait in a call at the same time cost their rank that time only once. */
static void add_worker(Calls *calls, const Worker *worker)
{
    EACH (time, worker->code)
        if (activity_is(time->activity, MPI_ACTIVITIES))
            call_of(calls, time->frame ? time->frame->call : NULL)->in_worker += time->seconds;
    EACH (call, calls->all) {
        call->in_team = fmax(call->in_team, call->in_worker);
        call->in_worker = 0;
    }
}

static void add_team(Calls *calls, Workers team)
{
    EACH (worker, team)
        add_worker(calls, worker);
    const Place *process = team.items->thread->parent;
    double rank = process && process->is_rank ? process->number : MISSING;
    EACH (call, calls->all) {
        if (call->in_team > 0)
            spread_add(&call->seconds, call->in_team, rank);
        else if (!call->is_absent_somewhere)
            call->absent_at = rank;
        call->is_absent_somewhere |= call->in_team == 0;
        call->in_team = 0;
    }
    calls->first_rank = calls->teams++ ? calls->first_rank : rank;
}

static int by_falling_time(const void *left, const void *right)
{
    const Call *a = left, *b = right;
    int order = COMPARE(b->seconds.sum, a->seconds.sum);
    return order ? order : strcmp(a->name, b->name);
}

/* Returns the calls of one process, or of all if `process` is 0. The longest comes first. */
static Calls calls_of(Run *run, const Account *account, int64_t process)
{
    Calls calls = {{run->pool}, {run->pool}};
    for (size_t i = 0; i < account->workers.count;) {
        Workers team = account_team(account, &account->workers.items[i]);
        if (!process || team.items->thread->parent->id == process)
            add_team(&calls, team);
        i += team.count;
    }
    SORT(calls.all, by_falling_time);
    return calls;
}

void fill_sampled_calls(Table *table)
{
    const Account *account = sampled_account(table->run);
    if (!account || !account->is_timed)
        return;
    Calls calls = calls_of(table->run, account, 0);
    double all = 0, named = 0, ranks = (double)account->team_count;
    EACH (call, calls.all) {
        all += call->seconds.sum;
        named += same(call->name, UNNAMED_CALL) ? 0 : call->seconds.sum;
    }
    if (!(named > 0))
        return;
    table->source = account->source;
    EACH (call, calls.all) {
        Spread time = call->seconds;
        if (call->is_absent_somewhere) {
            time.min = 0;
            time.min_at = call->absent_at;
        }
        table_add(table,
                  VALUES(TEXT(call->name), NUMBER(MISSING), NUMBER(time.sum),
                         NUMBER(time.sum / ranks), NUMBER(MISSING), NUMBER(100 * time.sum / all),
                         NUMBER(100 * time.sum / ranks / account->length), NUMBER(time.count),
                         NUMBER(time.min), NUMBER(time.min_at), NUMBER(time.max),
                         NUMBER(time.max_at), NUMBER(MISSING),
                         TEXT(role_name(call_role(call->name, FAMILY_MPI)))));
    }
}

const char *longest_sampled_call(Run *run, const Source *source, int64_t process)
{
    Calls calls = calls_of(run, thread_account(run, source), process);
    EACH (call, calls.all)
        if (call_role(call->name, FAMILY_MPI) != ROLE_STARTUP)
            return same(call->name, UNNAMED_CALL) ? NULL : call->name;
    return NULL;
}
