/* Rules about the time in reading and writing. */
#include "analysis/calls/calls.h"
#include "analysis/code/names.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/findings/rules/files.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/time/sleep_calls.h"

/* These calls work on a buffer in memory, so they are not requests to the file system. */
#define BUFFERED "fread*|fwrite*|fget*|fput*|fprintf*|fscanf*"

#define CLEAR_MAJORITY 0.75

static bool has_io_calls(Run *run)
{
    const Balance *balance = balance_of(run, 0);
    return balance && known(balance->busiest->io) && !places_sampled(run, balance->source);
}

/*
 * Samples show I/O too, so timed I/O calls are asked for only if the run has just an MPI profile.
 */
static const Account *check_sampled_io(RuleContext *context)
{
    const Account *account = check_samples_or_usage(context);
    if (same(context->needs, "samples") && known(metric_value(context->run, METRIC_MPI_PERCENT)))
        check_needs(context, "io");
    /* Without samples, formatting text counts as work, so the rule cannot pass. */
    if (account && !account->places)
        check_needs(context, "samples");
    if (!account || !account->places)
        return account;
    check_names(context, threshold(context, "io-time.share"));
    check_sees_libraries(context, account);
    return account;
}

/* I/O is mostly kernel time or sleep, so it may be hidden in any of those that is unexplained. */
static bool could_hide_io(const RuleContext *context, const Account *account, double seconds)
{
    double unknown = 0;
    EACH (worker, account->workers)
        unknown = fmax(unknown, worker->seconds[STATE_ASLEEP] + worker->seconds[STATE_UNSEEN] +
                                    code_seconds(worker->code, ACTIVITY_SET(ACTIVITY_KERNEL)));
    /*
     * The time in an unsampled kernel is bounded only if a clock drove the samples and the elapsed
     * time is known.
     */
    bool bounds_kernel = account->has_clock && known(source_elapsed(context->run, account->source));
    return seconds + unknown > threshold(context, "io-time.share") * account->length ||
           (!account_sees_kernel(account) && !bounds_kernel);
}

/*
 * Returns the cost of the I/O that the account shows. The rule cannot pass if more could be hidden.
 */
static CodeCost check_io_cost(RuleContext *context, const Account *account)
{
    CodeCost cost =
        cost_of(context, account, (CodeFilter){IO_ACTIVITIES, .takes_whole_routine = true});
    if (account->places && could_hide_io(context, account, cost.seconds))
        check_needs(context, "kernel-entries");
    return cost;
}

/*
 * Tells whether the call can be named. Samples of user code fall in the wrappers of quick system
 * calls as often as in those of slow ones, so they may point to the wrong call.
 */
static bool names_call(const Account *account, const CodeCost *cost)
{
    bool is_guess =
        account->places && account->places->coverage.lacks_kernel && cost->asleep > cost->own / 2;
    return !is_guess || (cost->call && cost->call->kind.always_sleeps) ||
           cost->call_seconds > CLEAR_MAJORITY * cost->own;
}

static bool is_mostly_formatting(const Worker *worker)
{
    double formatting = code_seconds(worker->code, ACTIVITY_SET(ACTIVITY_FORMATTING));
    return formatting > worker->seconds[STATE_IO] / 2;
}

static const char *sampled_variant(const CodeCost *cost, const SleepCauses *sleep)
{
    if (is_mostly_formatting(cost->worker))
        return "formatted";
    if (sleep->io_call ? sleep->is_sync : cost->call && cost->call->kind.always_sleeps)
        return "synced";
    return cost->asleep > cost->own / 2 ? "waiting" : "sampled";
}

static void sampled_io(RuleContext *context)
{
    const Account *account = check_sampled_io(context);
    if (!account)
        return;
    CodeCost cost = check_io_cost(context, account);
    SleepCauses sleep = cost.asleep > cost.own / 2 ? sleep_causes(cost.worker) : (SleepCauses){0};
    const char *sighted = sleep.io_call;
    if (sighted ? !same(sighted, call_name(cost.call)) : !names_call(account, &cost))
        cost.call = cost.hottest = NULL;
    const char *call = sighted ? sighted : call_name(cost.call);
    const char *variant = sampled_variant(&cost, &sleep);
    if (!is_mostly_formatting(cost.worker) && cost.call)
        cost.hottest = cost.call;
    Finding finding = finding_of_cost(context, account, &cost);
    finding.variant = variant;
    finding.at.call = is_mostly_formatting(cost.worker) ? NULL : call;
    if (cost.inferred > cost.own / 2)
        context->samples = MISSING; /* An inferred cost does not depend on the number of samples. */
    fire_on_cost(context, account, &cost, finding);
}

/*
 * Waiting for the one rank that does the I/O shows as an imbalance, so this finding becomes its
 * cause.
 */
static void explain_imbalance(const RuleContext *context, Finding *finding)
{
    const Finding *imbalance = check_found(context, "rank-imbalance");
    if (finding && finding->at.rank && imbalance && imbalance->at.rank &&
        *imbalance->at.rank == *finding->at.rank) {
        finding->parent = imbalance;
        finding->is_cause = true;
    }
}

/*
 * Tells whether there is a log of files that has seen at least as much I/O as any timers of calls.
 */
static bool log_tells_most(Run *run)
{
    if (!has_logged_io(run) || !table_of(run, &io_calls_table, 0)->rows.count || !has_io_calls(run))
        return has_logged_io(run);
    const Balance *balance = balance_of(run, 0);
    double most = 0;
    EACH (rank, balance->ranks)
        most = fmax(most, rank->io);
    return most <= metric_value(run, METRIC_IO_SLOWEST_SECONDS);
}

/*
 * Samples are tried first, because they can blame a routine. If they find nothing, the log decides,
 * because it is exact.
 */
static void io_time_from_log(RuleContext *context)
{
    RuleContext sampled = *context;
    const Account *account = sampled_account(context->run);
    if (account && !account->has_logged_io)
        sampled_io(&sampled);
    if (check_found(context, "io-time"))
        return;
    Finding *finding = logged_io_time(context);
    if (finding && same(finding->variant, "logged-alone"))
        explain_imbalance(context, finding);
}

static void io_time(RuleContext *context)
{
    const Table *calls = table_of(context->run, &io_calls_table, 0);
    if (log_tells_most(context->run)) {
        io_time_from_log(context);
        return;
    }
    if (!has_io_calls(context->run)) {
        sampled_io(context);
        return;
    }
    const Balance *balance = check_ranks(context, 1);
    if (!balance)
        return;
    Spread io = {0};
    EACH (rank, balance->ranks)
        spread_add(&io, known_or(rank->io, 0), (double)(rank - balance->ranks.items));
    if (!(io.max > threshold(context, "share") * context->whole))
        return;
    bool is_alone = io.count > 1 && io.max > threshold(context, "one_rank") * io.sum;
    Blame at = blame_rank(&balance->ranks.items[(size_t)io.max_at]);
    at.call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    double bytes = table_sum(calls, "bytes");
    Finding *finding = check_fire(
        context, (Finding){.variant = is_alone ? "alone" : NULL,
                           .seconds = is_alone ? io.max - spread_mean(io) : io.max,
                           .at = at,
                           .evidence = {time_arg(context, "most", io.max),
                                        BYTES_ARG("bytes", bytes > 0 ? bytes : MISSING)}});
    if (is_alone)
        explain_imbalance(context, finding);
}

static void small_io(RuleContext *context)
{
    if (log_tells_most(context->run)) {
        logged_small_io(context);
        return;
    }
    const Table *events = table_of(context->run, &io_events_table, 0);
    const Finding *parent = check_found(context, "io-time");
    bool has_calls = has_io_calls(context->run);
    if (!has_calls && !parent) {
        /* Whatever keeps io-time from passing keeps this rule from passing too. */
        const Account *account = check_sampled_io(context);
        if (account && account->places)
            check_io_cost(context, account);
        return;
    }
    if (!(has_calls ? check_ranks(context, 1) != NULL : check_sampled_io(context) != NULL) ||
        !parent)
        return;
    if (!events->rows.count || parent->source != events->source) {
        check_needs(context, has_calls ? "messages" : "requests");
        return;
    }
    double all = 0, small = 0, seconds = 0;
    size_t longest = NOT_FOUND;
    for (size_t row = 0; row < events->rows.count; row++) {
        double bytes = table_number(events, row, "bytes");
        if (!(bytes > 0) || matches_any(table_text(events, row, "call"), BUFFERED))
            continue;
        all += table_number(events, row, "calls");
        if (bytes >= threshold(context, "bytes"))
            continue;
        small += table_number(events, row, "calls");
        seconds += table_number(events, row, "seconds");
        longest = longest == NOT_FOUND ? row : longest;
    }
    if (!(small > threshold(context, "requests") && small > threshold(context, "small") * all))
        return;
    check_fire(context,
               (Finding){.seconds = parent->seconds * ratio(seconds, table_sum(events, "seconds")),
                         .at = {.call = table_text(events, longest, "call")},
                         .evidence = {COUNT_ARG("requests", small), SHARE_ARG("small", small / all),
                                      BYTES_ARG("limit", threshold(context, "bytes")),
                                      BYTES_ARG("usual", table_number(events, longest, "bytes"))}});
}

const Rule io_rules[] = {
    {"io-time", io_time, CONFIDENCE_HIGH},
    {"small-io", small_io, CONFIDENCE_HIGH, "io-time", .topic = "io-time"},
    {NULL},
};
