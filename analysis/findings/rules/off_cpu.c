/*
 * Rules about time in which the workers did not run: they had no core, they slept, or the profile
 * does not say why.
 */
#include "analysis/code/names.h"
#include "analysis/findings/rules/binding.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/run_store.h"
#include "analysis/time/sleep.h"
#include "analysis/time/sleep_calls.h"

/* The rules about workers that wait for each other. They also fire when one worker is held up. */
#define WAITING_RULES                                                                         \
    "communication|runtime-overhead|rank-imbalance|thread-imbalance|serial-part|inefficient-" \
    "region"

static const Account *check_off_cpu(RuleContext *context)
{
    const Account *account = check_samples_or_usage(context);
    if (!account || !account->places)
        return account;
    if (source_flag(context->run, account->source, MEASURE_TIMES_ARE_ELAPSED) ||
        source_flag(context->run, account->source, MEASURE_SEES_ONLY_EXECUTABLE))
        return check_needs(context, "sampler");
    if (!account->is_timed || !known(source_elapsed(context->run, account->source)))
        return check_needs(context, "wall");
    /* These rules blame a lack of samples, so they need few samples to see it. */
    if (!account->has_switches && metric_in(context->run, account->source, METRIC_SAMPLES) <
                                      threshold(context, "findings.samples_to_pass"))
        check_needs(context, "more-samples");
    /*
     * Seconds that are estimated from cycles may include the very time that these rules look for.
     */
    if (source_flag(context->run, account->source, MEASURE_SECONDS_ARE_ESTIMATED))
        check_needs(context, "switches");
    context->samples = MISSING;
    return account;
}

/*
 * Keeps a rule from passing if the time that it looks for may be in the unexplained part of the
 * run.
 */
static void check_seen(RuleContext *context, const Account *account, double seconds)
{
    if (seconds + account_mean(account, STATE_UNSEEN) >
        threshold(context, "share") * account->length)
        check_needs(context, "switches");
}

/* Nests the findings about waiting under their cause, unless they exceed that share of the run. */
static void adopt_waiting(const RuleContext *context, const Finding *cause, double share)
{
    EACH (each, *context->fired)
        if (!(*each)->parent && matches_any((*each)->rule, WAITING_RULES) &&
            (*each)->share <= share) {
            (*each)->parent = cause;
            (*each)->is_cause = false;
        }
}

/* What the lack of cores on one host costs the run. */
typedef struct {
    const HostLoad *host;
    const Worker *victim; /* the worker that waited longest for a core */
    double seconds;
    double spinning;   /* the time spent spinning in the parallel runtimes, per core */
    bool has_too_many; /* There are more workers than the host has cores. */
} Contention;

/*
 * The run loses the time for which its busiest worker had no core, and the time for which that
 * worker waited for others that had none. No remedy adds cores to the host. So if there are too
 * many workers, only the time that they waste by spinning counts.
 */
static Contention contention_on(const Account *account, const HostLoad *host, State state)
{
    Contention found = {host, host->workers.items[0]};
    double busy = 0, spinning = 0;
    EACH (each, host->workers) {
        const Worker *worker = *each;
        found.victim = worker_ready(worker) > worker_ready(found.victim) ? worker : found.victim;
        busy += worker_busy(worker);
        EACH (time, worker->code)
            if (time->origin != FROM_SLEEP &&
                activity_is(time->activity, WAITING_ACTIVITIES | ACTIVITY_SET(ACTIVITY_YIELD)))
                spinning += time->seconds;
    }
    const Worker *busiest = account_busiest(account);
    double most = worker_ready(found.victim);
    double waiting =
        worker_waiting(busiest) - code_seconds(busiest->code, ACTIVITY_SET(ACTIVITY_MPI_STARTUP));
    double lost = worker_ready(busiest) + fmin(waiting, most);
    lost = fmin(lost, account->length - busy / known_or(host->cores, INFINITY));
    found.seconds = most > 0 ? fmax(lost, 0) * found.victim->seconds[state] / most : 0;
    found.has_too_many = state == STATE_SHARED_CORE && (double)host->workers.count > host->cores;
    found.has_too_many &= !(host->cores_used < host->cores);
    found.spinning = spinning / host->cores;
    /*
     * A thread that waits for a core after waking counts as asleep, so its waiting time is no
     * guide.
     */
    if (found.has_too_many)
        found.seconds = found.spinning;
    return found;
}

static Contention worst_contention(const Account *account, State state)
{
    Contention worst = {0};
    EACH (host, account->hosts) {
        Contention own = contention_on(account, host, state);
        if (!worst.host || own.victim->seconds[state] > worst.victim->seconds[state])
            worst = own;
    }
    return worst;
}

static Finding *fire_on_contention(RuleContext *context, const Account *account, Contention found,
                                   State state, const char *variant)
{
    const HostLoad *host = found.host;
    double ready = found.victim->seconds[state];
    if (!(fmax(ready, found.has_too_many ? found.spinning : 0) >
          threshold(context, "share") * account->length)) {
        check_seen(context, account, ready);
        return NULL;
    }
    Blame at = blame_worker(account, found.victim);
    at.host = host->node ? host->node->name : NULL;
    bool are_ranks = account->team_count > 1 && account_team(account, found.victim).count == 1;
    double knock_on = found.seconds - ready;
    bool is_confined = host->cores_used < (double)host->workers.count;
    bool is_harmless = found.seconds < threshold(context, "findings.least_share") * account->length;
    Finding *finding = check_fire(
        context,
        (Finding){.variant = is_harmless && found.has_too_many ? "harmless" : variant,
                  .seconds = is_harmless ? MISSING : found.seconds,
                  .at = at,
                  .evidence = {
                      time_arg(context, "ready", ready),
                      time_arg(context, "knock_on", knock_on > ready / 10 ? knock_on : MISSING),
                      time_arg(context, "spinning", found.spinning),
                      COUNT_ARG("workers", host->workers.count),
                      COUNT_ARG("used", is_confined ? host->cores_used : MISSING),
                      COUNT_ARG("cores", host->cores),
                      {"cpu", UNIT_ID, NUMBER(host->cores_used == 1 ? host->shared_cpu : MISSING)},
                      FLAG_ARG("ranks", are_ranks),
                      FLAG_ARG("launched", account_calls_mpi(account)),
                      FLAG_ARG("openmp", found.victim->is_in_openmp),
                      FLAG_ARG("inferred", host->is_inferred)}});
    if (finding && state == STATE_SHARED_CORE)
        add_binding(context->run, finding, found.victim);
    if (finding && host->is_inferred)
        finding->confidence = CONFIDENCE_LOW;
    /*
     * With too many workers, each waits for most of the run. That overstates the cost, so all
     * findings about waiting are nested here whatever their size.
     */
    if (finding && !is_harmless)
        adopt_waiting(context, finding, found.has_too_many ? 1 : finding->share);
    return finding;
}

static void shared_cores(RuleContext *context)
{
    const Account *account = check_off_cpu(context);
    if (!account)
        return;
    Contention found = worst_contention(account, STATE_SHARED_CORE);
    fire_on_contention(context, account, found, STATE_SHARED_CORE,
                       found.has_too_many ? "too-many" : NULL);
}

static void busy_node(RuleContext *context)
{
    const Account *account = check_off_cpu(context);
    if (account)
        fire_on_contention(context, account, worst_contention(account, STATE_TAKEN_CORE),
                           STATE_TAKEN_CORE, NULL);
}

static bool is_in_call(Run *run, const CodeTime *time)
{
    (void)run;
    return time->frame->is_in_system_call;
}

/*
 * Returns the worker that slept longest. If several slept equally long, returns the busiest of
 * them.
 */
static const Worker *sleeper_of(const Account *account)
{
    const Worker *found = account->workers.items;
    EACH (worker, account->workers) {
        double more = worker->seconds[STATE_ASLEEP] - found->seconds[STATE_ASLEEP];
        if (more > 0 || (more == 0 && worker_busy(worker) > worker_busy(found)))
            found = worker;
    }
    return found;
}

static void blocked(RuleContext *context)
{
    Run *run = context->run;
    const Account *account = check_off_cpu(context);
    if (!account)
        return;
    const Worker *sleeper = sleeper_of(account);
    double asleep = sleeper->seconds[STATE_ASLEEP];
    if (code_seconds(sleeper->code, ACTIVITY_SET(ACTIVITY_IDLE_CPU)) > 0)
        asleep = 0; /* A whole machine was sampled, and had nothing to do. */
    CodeFilter filter = {ALL_ACTIVITIES & ~MPI_ACTIVITIES,
                         sleeps_in_system_calls(sleeper) ? is_in_call : NULL};
    CodeCost cost = cost_in(run, sleeper, sleeps_by_neighbour(run->pool, sleeper), filter);
    cost.is_uneven = account_mean(account, STATE_ASLEEP) < asleep * 3 / 4;
    cost.inferred = 0;
    double sleeps = sleeper->thread->schedule.sleeps;
    SleepCall sighted = sleep_causes(sleeper).other;
    const char *beside = filter.accepts ? call_name(cost.call) : NULL;
    bool is_measured = account->has_switches || account->has_waits;
    Finding finding = {.seconds =
                           fmin(asleep, account->length - worker_busy(account_busiest(account))),
                       .at = blame_worker(account, sleeper),
                       .evidence = {time_arg(context, "asleep", asleep),
                                    COUNT_ARG("sleeps", sleeps > 0 ? sleeps : MISSING),
                                    FLAG_ARG("several", sleeps > 1),
                                    {"each", UNIT_DURATION,
                                     NUMBER(ratio(sleeper->thread->schedule.asleep, sleeps))},
                                    CODE_ARG("inside", sighted.name ? sighted.name : beside),
                                    {"target", UNIT_TEXT, TEXT(sighted.target)},
                                    FLAG_ARG("sighted", sighted.name),
                                    FLAG_ARG("timer", same(sighted.name, "nanosleep")),
                                    FLAG_ARG("all", account_team(account, sleeper).count > 1),
                                    FLAG_ARG("inferred", !is_measured)}};
    finding.at.function = cost.routine_share > 0.5 && filter.accepts ? cost.routine : NULL;
    check_seen(context, account, asleep);
    Finding *fired = fire_on_cost(context, account, &cost, finding);
    if (fired && !is_measured)
        fired->confidence = CONFIDENCE_LOW;
    if (fired && !fired->parent)
        adopt_waiting(context, fired, fired->share);
}

static void unseen_time(RuleContext *context)
{
    const Account *account = check_off_cpu(context);
    double unseen = account ? account_mean(account, STATE_UNSEEN) : MISSING;
    if (account && !account->places)
        check_needs(context, "samples");
    else if (account && unseen > threshold(context, "share") * account->length)
        check_fire(context,
                   (Finding){.seconds = unseen,
                             .evidence = {time_arg(context, "seen", account->length - unseen),
                                          FLAG_ARG("user_only", !account_sees_kernel(account))}});
}

const Rule off_cpu_rules[] = {
    {.name = "shared-cores", .check = shared_cores, .confidence = CONFIDENCE_HIGH},
    {.name = "busy-node", .check = busy_node, .confidence = CONFIDENCE_HIGH},
    {.name = "blocked",
     .check = blocked,
     .confidence = CONFIDENCE_HIGH,
     .parents = "short-processes"},
    {.name = "unseen-time", .check = unseen_time, .confidence = CONFIDENCE_LOW},
    {NULL},
};
