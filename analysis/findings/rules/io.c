/* Time in reading and writing. */
#include "analysis/calls/calls.h"
#include "analysis/code/names.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/findings/rules/files.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/time/sleep_calls.h"

/* These fill a buffer, and are no requests to the disk. */
#define BUFFERED "fread*|fwrite*|fget*|fput*|fprintf*|fscanf*"

#define CLEAR_MAJORITY 0.75

static bool has_io_calls(Run *run)
{
    const Balance *balance = balance_of(run, 0);
    return balance && known(balance->busiest->io) && !places_sampled(run, balance->source);
}

/* Samples show I/O too, so only an MPI profile is asked for the calls. */
static const Account *check_sampled_io(RuleContext *context)
{
    const Account *account = check_samples_or_usage(context);
    if (same(context->needs, "samples") && known(metric_value(context->run, METRIC_MPI_PERCENT)))
        check_needs(context, "io");
    if (account && !account->places) /* Formatting text counts as work there, so it cannot pass. */
        check_needs(context, "samples");
    if (!account || !account->places)
        return account;
    check_names(context, threshold(context, "io-time.share"));
    check_sees_libraries(context, account);
    return account;
}

/* I/O is mostly the kernel's time or sleep, so it may hide in whatever of those is unexplained. */
static bool could_hide_io(const RuleContext *context, const Account *account, double seconds)
{
    double unknown = 0;
    EACH (worker, account->workers)
        unknown = fmax(unknown, worker->seconds[STATE_ASLEEP] + worker->seconds[STATE_UNSEEN] +
                                    code_seconds(worker->code, ACTIVITY_SET(ACTIVITY_KERNEL)));
    /* Only the gaps in a clock's samples, within a known time, bound what a hidden kernel took. */
    bool bounds_kernel = account->has_clock && known(source_elapsed(context->run, account->source));
    return seconds + unknown > threshold(context, "io-time.share") * account->length ||
           (!account_sees_kernel(account) && !bounds_kernel);
}

/* What the account shows of I/O. The rule cannot pass if more could be hidden. */
static CodeCost check_io_cost(RuleContext *context, const Account *account)
{
    CodeCost cost =
        cost_of(context, account, (CodeFilter){IO_ACTIVITIES, .takes_whole_routine = true});
    if (account->places && could_hide_io(context, account, cost.seconds))
        check_needs(context, "kernel-entries");
    return cost;
}

/* Samples of user code fall in the wrappers of quick calls as often as in those of slow ones. */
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

static const char *sampled_variant(const CodeCost *cost, const char *sighted)
{
    if (is_mostly_formatting(cost->worker))
        return "formatted";
    if (sighted ? matches_any(sighted, "*sync*") : cost->call && cost->call->kind.always_sleeps)
        return "synced";
    return cost->asleep > cost->own / 2 ? "waiting" : "sampled";
}

static void sampled_io(RuleContext *context)
{
    const Account *account = check_sampled_io(context);
    if (!account)
        return;
    CodeCost cost = check_io_cost(context, account);
    const char *sighted = cost.asleep > cost.own / 2 ? sleep_causes(cost.worker).io_call : NULL;
    if (sighted ? !same(sighted, call_name(cost.call)) : !names_call(account, &cost))
        cost.call = cost.hottest = NULL;
    const char *call = sighted ? sighted : call_name(cost.call);
    const char *variant = sampled_variant(&cost, sighted);
    if (!is_mostly_formatting(cost.worker) && cost.call)
        cost.hottest = cost.call;
    Finding finding = finding_of_cost(context, account, &cost);
    finding.variant = variant;
    finding.at.call = is_mostly_formatting(cost.worker) ? NULL : call;
    if (cost.inferred > cost.own / 2)
        context->samples = MISSING; /* Its size does not rest on the number of samples. */
    fire_on_cost(context, account, &cost, finding);
}

/* Waiting for the one rank that does the I/O shows as imbalance, of which this is the cause. */
static void explain_imbalance(const RuleContext *context, Finding *finding)
{
    const Finding *imbalance = check_found(context, "rank-imbalance");
    if (finding && finding->at.rank && imbalance && imbalance->at.rank &&
        *imbalance->at.rank == *finding->at.rank) {
        finding->parent = imbalance;
        finding->is_cause = true;
    }
}

/* Whether a log of files has seen at least as much I/O as the timers of calls, if there are any. */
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

/* Samples can blame a routine, so they are asked first. A log is exact, so it has the last word. */
static void io_time_from_log(RuleContext *context)
{
    RuleContext sampled = *context;
    if (sampled_account(context->run))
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
        /* What keeps io-time from passing keeps this rule from it too. */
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
