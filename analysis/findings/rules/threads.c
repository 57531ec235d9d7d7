/* Rules about threads that wait for each other. */
#include "analysis/code/names.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/findings/rules/excess_path.h"
#include "analysis/findings/rules/team.h"

#define NOTABLE 0.2 /* A function is blamed if it has this share of the serial part. */

static const Function *serial_function(Run *run, const Team *team, SerialPart serial)
{
    CodeCost cost = cost_in(run, team->main, serial.code, (CodeFilter){ALL_ACTIVITIES});
    const Function *function = cost.routine ? cost.routine : cost.hottest;
    double seconds = 0;
    EACH (time, serial.code)
        seconds += time->frame->leaf == function ? time->seconds : 0;
    seconds = cost.routine ? cost.routine_share * cost.own : seconds;
    return has_name(run, function) && seconds > NOTABLE * serial.seconds ? function : NULL;
}

static void serial_part(RuleContext *context)
{
    Team team = check_team(context);
    if (!team.account)
        return;
    SerialPart serial = serial_part_of(context->run, &team);
    if (team.main &&
        !thread_functions(context->run, context->source, team.main->thread->id).count &&
        worker_waiting(team.workers.items[1]) > threshold(context, "share") * context->whole)
        check_needs(context, "thread-functions");
    if (!(serial.seconds > threshold(context, "share") * context->whole))
        return;
    Blame at = blame_worker(team.account, team.main);
    at.thread = team.main->main;
    at.function = serial_function(context->run, &team, serial);
    double count = (double)team.workers.count;
    bool is_interpreted =
        code_seconds(serial.code, ACTIVITY_SET(ACTIVITY_INTERPRETER)) > serial.seconds / 2;
    check_fire(
        context,
        (Finding){
            .variant = is_interpreted ? "interpreter" : NULL,
            .seconds = serial.seconds * (1 - 1 / count),
            .excess = serial.seconds,
            .at = at,
            .evidence = {time_arg(context, "alone", serial.seconds), COUNT_ARG("others", count - 1),
                         FLAG_ARG("library", at.function && !is_application(at.function->kind))}});
}

static const char *schedule_variant(const RuleContext *context)
{
    const char *schedule = run_property(context->run, SECTION_ENVIRONMENT, "OMP_SCHEDULE");
    return schedule && matches_any(schedule, "*dynamic*|*guided*") ? "dynamic" : NULL;
}

static double parallel_work(const Team *team, const Worker *worker, double serial)
{
    return worker_busy(worker) - (worker == team->main ? serial : 0);
}

static void blame_path(Run *run, const Team *team, const Worker *busiest, Finding *finding)
{
    Imbalance imbalance = {.account = team->account,
                           .culprit = busiest,
                           .activities = ALL_ACTIVITIES & ~WAITING_ACTIVITIES,
                           .skips_own_code = busiest == team->main,
                           .replaces_function = true};
    EACH (worker, team->workers)
        PUSH(run->pool, imbalance.peers, *worker);
    /*
     * Sampled stacks of the main thread and of its team start with different frames, so only
     * measured call paths can be compared.
     */
    if (finding && team->account->is_measured)
        blame_excess_path(run, &imbalance, finding);
}

static void thread_imbalance(RuleContext *context)
{
    Team team = check_team(context);
    if (!team.account)
        return;
    double serial = serial_part_of(context->run, &team).seconds;
    const Worker *busiest = team.workers.items[0];
    bool is_openmp = false;
    EACH (worker, team.workers) {
        is_openmp |= (*worker)->is_in_openmp;
        if (parallel_work(&team, *worker, serial) > parallel_work(&team, busiest, serial))
            busiest = *worker;
    }
    Spread work = {0};
    EACH (worker, team.workers)
        if (is_openmp || *worker == busiest || has_same_job(context->run, &team, *worker, busiest))
            spread_add(&work, parallel_work(&team, *worker, serial), 0);
    double gap = work.max - spread_mean(work), rate = context->samples / context->whole;
    if (work.count < 2)
        check_needs(context, "like-threads");
    if (!(spread_mean(work) < threshold(context, "balance") * work.max))
        return;
    if (work.max * rate < threshold(context, "samples") ||
        gap * rate <= threshold(context, "sigmas") * sqrt(work.max * rate))
        check_needs(context, "more-samples");
    if (context->needs)
        return;
    CodeCost cost = cost_in(context->run, busiest, busiest->code, (CodeFilter){WORKING_ACTIVITIES});
    Blame at = blame_worker(team.account, busiest);
    at.function = has_name(context->run, cost.hottest) ? cost.hottest : NULL;
    Finding *finding =
        check_fire(context, (Finding){.variant = is_openmp ? schedule_variant(context) : "plain",
                                      .seconds = gap,
                                      .excess = gap * (double)work.count / ((double)work.count - 1),
                                      .at = at,
                                      .evidence = {time_arg(context, "busiest", work.max),
                                                   time_arg(context, "mean", spread_mean(work)),
                                                   time_arg(context, "least", work.min),
                                                   COUNT_ARG("threads", work.count)}});
    blame_path(context->run, &team, busiest, finding);
}

static void unsplit_overhead(RuleContext *context)
{
    const char *needs = context->needs;
    const Account *account = check_samples(context);
    check_needs(context, needs);
    if (!account)
        return;
    double lost = code_seconds(account_busiest(account)->code, THREADING_ACTIVITIES);
    if (lost > threshold(context, "unsplit_share") * context->whole)
        check_fire(context, (Finding){.variant = "unsplit", .seconds = lost});
}

/*
 * Tells whether the worker's time in OpenMP is spent on locks. A stripped runtime spins in unnamed
 * code, so only its named entry points show what it waits for.
 */
static bool is_locking(Run *run, const Worker *worker)
{
    double all = 0, named = 0, locks = 0;
    EACH (time, worker->code) {
        if (time->activity != ACTIVITY_OPENMP || !time->frame)
            continue;
        const Function *function = time->frame->leaf;
        all += time->seconds;
        named += has_name(run, function) ? time->seconds : 0;
        locks += name_has(run, function->name, NAME_LOCK) ? time->seconds : 0;
    }
    return locks > named / 2 && locks > all / 10;
}

static const char *overhead_variant(Run *run, const Worker *worker, const CodeCost *cost)
{
    if (code_seconds(worker->code, ACTIVITY_SET(ACTIVITY_INTERPRETER)) > worker_busy(worker) / 2)
        return "interpreter";
    if (code_seconds(worker->code, ACTIVITY_SET(ACTIVITY_OPENMP)) > cost->own / 2)
        return is_locking(run, worker) ? "locks" : NULL;
    const Function *call = cost->call ? cost->call : cost->hottest;
    if (!call || cost->own < worker->seconds[STATE_THREADS] / 20)
        return "turns";
    return name_has(run, call->name, NAME_BARRIER) ? "meetings" : "locks";
}

/* Returns the time before the worker's threads began and after they ended, which is not waiting. */
static double time_outside_life(const Account *account, const Worker *worker)
{
    double life = 0;
    EACH (thread, worker->threads)
        life += (*thread)->place->schedule.last - (*thread)->place->schedule.first;
    double idle = worker->seconds[STATE_THREADS] - code_seconds(worker->code, THREADING_ACTIVITIES);
    return known(life) ? fmin(account->length - life, idle) : idle;
}

/*
 * Judges the thread that waits least, because its waiting cannot be due to an imbalance. Sleeping
 * has a higher threshold than spinning, because threads with different jobs also sleep while they
 * take turns.
 */
static void runtime_overhead(RuleContext *context)
{
    Run *run = context->run;
    Team team = check_team(context);
    if (!team.account) {
        unsplit_overhead(context);
        return;
    }
    double serial = serial_part_of(run, &team).seconds;
    Spread lost = {0};
    for (size_t i = 0; i < team.workers.count; i++) {
        const Worker *worker = team.workers.items[i];
        /* The others have no choice but to wait while the first works alone or is in MPI. */
        double excused = i ? serial + team.workers.items[0]->seconds[STATE_MPI] : 0;
        excused = fmax(excused, time_outside_life(team.account, worker));
        spread_add(&lost, fmax(worker->seconds[STATE_THREADS] - excused, 0), (double)i);
    }
    const Worker *least = team.workers.items[(size_t)lost.min_at];
    CodeCost cost = cost_in(run, least, least->code, (CodeFilter){THREADING_ACTIVITIES});
    if (!(fmin(lost.min, cost.own) > threshold(context, "share") * context->whole ||
          lost.min > threshold(context, "asleep_share") * context->whole))
        return;
    const Function *inside = cost.call ? cost.call : cost.hottest;
    inside = has_name(run, inside) && !inside->is_kernel ? inside : NULL;
    check_fire(context, (Finding){.variant = overhead_variant(run, least, &cost),
                                  .seconds = lost.min,
                                  .at = {.function = cost.routine ? cost.routine : inside},
                                  .evidence = {COUNT_ARG("threads", lost.count),
                                               {"of_rank", UNIT_RANK,
                                                NUMBER(team.account->team_count > 1
                                                           ? least->thread->parent->number
                                                           : MISSING)},
                                               CODE_ARG("inside", inside ? inside->name : NULL),
                                               FLAG_ARG("called", cost.routine)}});
}

const Rule thread_rules[] = {
    {.name = "serial-part", .check = serial_part, .confidence = CONFIDENCE_HIGH},
    {.name = "thread-imbalance",
     .check = thread_imbalance,
     .confidence = CONFIDENCE_HIGH,
     .topic = "serial-part"},
    {.name = "runtime-overhead",
     .check = runtime_overhead,
     .confidence = CONFIDENCE_HIGH,
     .topic = "serial-part"},
    {NULL},
};
