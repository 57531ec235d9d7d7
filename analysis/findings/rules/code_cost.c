#include "analysis/findings/rules/code_cost.h"

#include "analysis/code/names.h"

/* The deepest routine that has this share of the cost is responsible for it. */
#define MOST_OF_COST 0.7

/* If there is none, the direct caller with most is responsible, provided that it has this share. */
#define LEAST_OF_COST 0.1

/* The code is the cause of waiting if it makes up this share of the time for which others wait. */
#define MAIN_REASON 0.75

/* If the code takes this share of a routine's time, the rest of the routine counts too. */
#define OWN_PURPOSE 0.75

/* The findings in which other workers wait for the one that is blamed. */
#define WAITS_FOR_ONE "rank-imbalance|serial-part|thread-imbalance"

typedef struct {
    const Function *function;
    double seconds;
    size_t depth; /* the largest depth at which the routine was seen */

    /* The CodeTime that was added last. It keeps a recursive routine from counting twice. */
    const void *by;
} Tally;

typedef struct {
    Interner keys;
    LIST(Tally) all;
} Tallies;

static void tally(Tallies *tallies, const Function *function, const CodeTime *time, size_t depth)
{
    if (!function)
        return;
    size_t index = intern(&tallies->keys, KEY(function->id));
    if (index == tallies->all.count)
        PUSH(tallies->keys.pool, tallies->all, (Tally){function});
    Tally *own = &tallies->all.items[index];
    own->seconds += own->by == time ? 0 : time->seconds;
    own->depth = depth > own->depth ? depth : own->depth;
    own->by = time;
}

static Tally largest(const Tallies *tallies)
{
    Tally best = {0};
    EACH (each, tallies->all)
        best = each->seconds > best.seconds ? *each : best;
    return best;
}

static bool passes(Run *run, const CodeTime *time, const CodeFilter *filter)
{
    return activity_is(time->activity, filter->activities) &&
           (!filter->accepts || filter->accepts(run, time));
}

static bool is_under(const CodeTime *time, const Function *routine)
{
    const StackFrame *frame = time->frame ? time->frame->routine : NULL;
    while (frame && frame->function != routine)
        frame = frame->outer_routine;
    return frame != NULL;
}

static void tally_routines(Tallies *routines, const CodeTime *time)
{
    size_t depth = 0;
    for (const StackFrame *frame = time->frame->routine; frame; frame = frame->outer_routine)
        depth++;
    for (const StackFrame *frame = time->frame->routine; frame; frame = frame->outer_routine)
        tally(routines, frame->function, time, depth--);
}

/* Everything runs under the main program, so that is blamed only for what it calls directly. */
static Tally responsible_routine(Run *run, const Tallies *routines, const Tallies *callers,
                                 double seconds)
{
    Tally deepest = {0};
    EACH (each, routines->all)
        if (each->seconds >= MOST_OF_COST * seconds && each->depth > deepest.depth &&
            !name_has(run, each->function->name, NAME_ENTRY_POINT))
            deepest = *each;
    Tally direct = largest(callers);
    return deepest.function                            ? deepest
           : direct.seconds >= LEAST_OF_COST * seconds ? direct
                                                       : (Tally){0};
}

CodeCost cost_in(Run *run, const Worker *worker, CodeTimes times, CodeFilter filter)
{
    Pool *pool = pool_new();
    Tallies leaves = {{pool}}, calls = {{pool}}, callers = {{pool}}, routines = {{pool}};
    CodeCost cost = {.worker = worker};
    EACH (time, times) {
        if (!passes(run, time, &filter))
            continue;
        cost.own += time->seconds;
        cost.asleep += time->origin == FROM_SLEEP ? time->seconds : 0;
        cost.inferred += time->origin == FROM_SAMPLES ? 0 : time->seconds;
        if (!time->frame)
            continue;
        tally(&leaves, time->frame->leaf, time, 0);
        tally(&calls, time->frame->call, time, 0);
        tally(&callers, time->frame->routine ? time->frame->routine->function : NULL, time, 0);
        tally_routines(&routines, time);
    }
    Tally routine = responsible_routine(run, &routines, &callers, cost.own);
    cost.seconds = cost.own;
    cost.hottest = largest(&leaves).function;
    cost.call = largest(&calls).function;
    cost.call_seconds = largest(&calls).seconds;
    cost.routine = routine.function;
    cost.routine_share = routine.function ? routine.seconds / cost.own : MISSING;
    pool_free(pool);
    return cost;
}

/*
 * Returns a worker's time in the selected code, plus all other work under `routine` unless that is
 * NULL.
 */
static double part_of(Run *run, const Worker *worker, const CodeFilter *filter,
                      const Function *routine)
{
    double seconds = 0;
    EACH (time, worker->code)
        if (passes(run, time, filter) || (routine && is_under(time, routine) &&
                                          !activity_is(time->activity, WAITING_ACTIVITIES)))
            seconds += time->seconds;
    return seconds;
}

/*
 * Returns the responsible routine if it does little besides the selected code, and otherwise NULL.
 */
static const Function *dedicated_routine(Run *run, const CodeCost *cost, const CodeFilter *filter)
{
    if (!filter->takes_whole_routine || !cost->routine ||
        name_has(run, cost->routine->name, NAME_ENTRY_POINT))
        return NULL;
    double inside = cost->routine_share * cost->own;
    double other = part_of(run, cost->worker, filter, cost->routine) - cost->own;
    return inside > OWN_PURPOSE * (inside + other) ? cost->routine : NULL;
}

CodeCost cost_of(const RuleContext *context, const Account *account, CodeFilter filter)
{
    Run *run = context->run;
    Spread parts = {0};
    EACH (worker, account->workers)
        spread_add(&parts, part_of(run, worker, &filter, NULL),
                   (double)(worker - account->workers.items));
    const Worker *most = &account->workers.items[(size_t)parts.max_at];
    CodeCost cost = cost_in(run, most, most->code, filter);
    const Function *routine = dedicated_routine(run, &cost, &filter);
    cost.own = part_of(run, most, &filter, routine);
    /* The run cannot get shorter than the work that any worker has left without this code. */
    double remaining = 0;
    EACH (worker, account->workers)
        remaining = fmax(remaining, worker_busy(worker) - part_of(run, worker, &filter, routine));
    cost.seconds = fmin(cost.own, account->length - remaining);
    cost.is_uneven = parts.sum - parts.max < parts.max / 2 * (double)(parts.count - 1);
    return cost;
}

Blame blame_worker(const Account *account, const Worker *worker)
{
    const Place *process = worker->thread ? worker->thread->parent : NULL;
    if (!process || account->workers.count < 2)
        return (Blame){0};
    if (!account->places) /* The operating system's sums tell ranks apart, but not their threads. */
        return (Blame){.rank = process->is_rank ? &process->number : NULL};
    return (Blame){.rank = process->is_rank ? &process->number : NULL,
                   .host = account->places->run.parts.count > 1 ? process->parent->name : NULL,
                   .thread = account_team(account, worker).count > 1 ? worker->thread : NULL,
                   .worker = worker};
}

Finding finding_of_cost(const RuleContext *context, const Account *account, const CodeCost *cost)
{
    const Function *inside = has_name(context->run, cost->hottest) ? cost->hottest : NULL;
    bool has_library = has_module(cost->hottest) && !cost->hottest->is_kernel;
    if (cost->hottest && cost->hottest->is_kernel && account->places->are_from_paths)
        /* The name of a function deep in the kernel means nothing to a user. */
        inside = cost->call;
    const Function *routine = cost->routine == inside ? NULL : cost->routine;
    Finding finding = {
        .seconds = cost->seconds,
        .at = blame_worker(account, cost->worker),
        .evidence = {
            CODE_ARG("inside", inside && inside != cost->call ? inside->name : call_name(inside)),
            CODE_ARG("module", has_library ? cost->hottest->module : NULL),
            SHARE_ARG("called", routine ? cost->routine_share : MISSING),
            FLAG_ARG("mostly", routine && cost->routine_share > 0.5),
            SHARE_ARG("part", cost->own / account->length),
            time_arg(context, "asleep",
                     cost->asleep > LEAST_OF_COST * cost->own ? cost->asleep : MISSING)}};
    finding.at.function = routine ? routine : inside;
    /* The bar under the verdict shows means, so a cost that one thread bears must say so. */
    if (cost->is_uneven && finding.at.thread)
        finding_add(&finding, FLAG_ARG("one_thread", true));
    return finding;
}

static bool blames_same_worker(const Finding *waiting, const Finding *cause)
{
    if (same(waiting->rule, "rank-imbalance"))
        return waiting->at.rank && cause->at.rank && *waiting->at.rank == *cause->at.rank;
    return waiting->at.worker && waiting->at.worker == cause->at.worker;
}

/*
 * Nests this finding with one in which other workers wait for the same worker. If the code is most
 * of what they wait for, the verdict names the code. Otherwise the code is listed as one part of
 * the waiting.
 */
static void nest_with_waiting(const RuleContext *context, Finding *cause)
{
    EACH (each, *context->fired) {
        Finding *waiting = *each;
        if (!matches_any(waiting->rule, WAITS_FOR_ONE) || !blames_same_worker(waiting, cause) ||
            waiting->source != cause->source || cause->parent || !known(waiting->share))
            continue;
        bool is_main_reason = cause->share * context->whole >= MAIN_REASON * waiting->excess;
        if (!is_main_reason || cause->share < waiting->share) {
            cause->parent = waiting;
            cause->is_cause = is_main_reason;
        } else if (!waiting->parent) {
            waiting->parent = cause;
        }
    }
}

Finding *fire_on_cost(RuleContext *context, const Account *account, const CodeCost *cost,
                      Finding finding)
{
    if (!(finding.seconds > threshold(context, "share") * account->length))
        return NULL;
    Finding *fired = check_fire(context, finding);
    if (!fired)
        return NULL;
    if (cost->inferred > cost->own / 2 && fired->confidence == CONFIDENCE_HIGH)
        fired->confidence = CONFIDENCE_MEDIUM;
    if (cost->is_uneven)
        nest_with_waiting(context, fired);
    return fired;
}

void check_names(RuleContext *context, double share)
{
    double percent = 0;
    EACH (function, functions_in(context->run, context->source)->all)
        if (!function->is_named && same(function->category, category_name(CATEGORY_OTHERS)) &&
            function->activity == ACTIVITY_WORK)
            percent += known_or(function->self_percent, 0);
    if (percent > 100 * share)
        check_needs(context, "symbols");
}
