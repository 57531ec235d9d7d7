/*
 * Caveats say why the data may not be trustworthy. A caveat is shown if it could change a finding
 * or hide one, and it lowers the confidence of the findings that it could change.
 */
#include "analysis/code/names.h"
#include "analysis/findings/rules/rule.h"
#include "analysis/part.h"
#include "analysis/run_store.h"
#include "analysis/time/agreement.h"

/* These rules recognise their cause by the names of functions. */
#define RULES_OF_NAMES "library-time|slow-library|io-time|kernel-time|page-faults|serial-part"

static void caveat(RuleContext *context, const Source *source, Finding finding)
{
    finding.seconds = MISSING;
    context->source = source;
    check_fire(context, finding);
}

static void thin_data(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double samples = metric_in(context->run, source, METRIC_SAMPLES);
        double wall = source_duration(context->run, source);
        bool is_short = wall < threshold(context, "seconds");
        bool is_sparse = samples > 0 && samples < threshold(context, "samples");
        if (!is_short && !is_sparse)
            continue;
        caveat(context, source,
               (Finding){.evidence = {time_arg(context, "seconds", is_short ? wall : MISSING),
                                      COUNT_ARG("samples", is_sparse ? samples : MISSING),
                                      FLAG_ARG("part", shown_part(context->run).name)}});
        return; /* The caveat is given once, for the first source that it applies to. */
    }
}

/*
 * Tells whether sampling noise could decide whether there is a warning. If `finding` is NULL, a
 * warning could be hidden if it would have had too few samples to fire.
 */
static bool could_be_noise(const RuleContext *context, const Finding *finding)
{
    double warning = threshold(context, "findings.warning_share");
    if (source_duration(context->run, context->source) < threshold(context, "seconds"))
        return true;
    if (!finding)
        return 2 * warning * metric_in(context->run, context->source, METRIC_SAMPLES) <
               threshold(context, "findings.least_samples");
    return finding->share * (1 - threshold(context, "sigmas") / sqrt(finding->samples)) < warning;
}

static double unresolved_share(Run *run, const Source *source)
{
    const Functions *functions = functions_in(run, source);
    double percent = 0;
    EACH (function, functions->all)
        if (!function->is_named && activity_is(function->activity, WORKING_ACTIVITIES))
            percent += known_or(function->self_percent, 0);
    return known_or(metric_in(run, source, METRIC_UNRESOLVED_PERCENT), percent) / 100;
}

/*
 * The remedy depends on whether most of the unnamed code is in the program, a library or the
 * kernel.
 */
static Finding blame_unresolved(Run *run, const Source *source, double share)
{
    Finding finding = {.evidence = {SHARE_ARG("unresolved", share)}};
    EACH (function, functions_in(run, source)->all) {
        const char *category = function->category ? function->category : "";
        if (function->is_named || function_is_waiting(function))
            continue;
        if (!has_module(function))
            break;
        finding.evidence[1] = CODE_ARG("module", function->module);
        if (function->is_kernel)
            finding.variant = "kernel";
        else if (!same(category, category_name(CATEGORY_BINARY)))
            finding.variant = "library";
        break;
    }
    return finding;
}

static void blind_stacks(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double unresolved = unresolved_share(context->run, source);
        double shallow = metric_in(context->run, source, METRIC_ONE_FRAME_PERCENT) / 100;
        if (unresolved > threshold(context, "unresolved"))
            caveat(context, source, blame_unresolved(context->run, source, unresolved));
        else if (shallow > threshold(context, "one_frame"))
            caveat(context, source,
                   (Finding){.variant = "shallow", .evidence = {SHARE_ARG("shallow", shallow)}});
    }
}

static bool lacks_a_name(const RuleContext *context, const Finding *finding)
{
    (void)context;
    return !finding || (matches_any(finding->rule, RULES_OF_NAMES) && !finding->at.function &&
                        !same(finding->variant, "interpreter"));
}

/*
 * An MPI profiler counts all time outside its calls as computation. If every rank has far less CPU
 * time than that, the ranks were doing something else.
 */
static void ranks_off_cpu(RuleContext *context)
{
    const Balance *balance = balance_of(context->run, 0);
    if (!balance)
        return;
    Spread off_cpu = {0}, on_cpu = {0};
    EACH (rank, balance->ranks) {
        double cpu = rank->user + rank->system;
        if (!(cpu > 0))
            return;
        spread_add(&off_cpu, rank->computing - cpu, rank->rank);
        spread_add(&on_cpu, cpu, rank->rank);
    }
    if (!(off_cpu.min > threshold(context, "ranks") * balance->length))
        return;
    Finding finding = {
        .variant = "ranks",
        .evidence = {COUNT_ARG("ranks", on_cpu.count > 1 ? on_cpu.count : MISSING),
                     {"cpu", UNIT_SECONDS, NUMBER(spread_mean(on_cpu))},
                     {"outside", UNIT_SECONDS, NUMBER(spread_mean(balance->computing))}}};
    caveat(context, balance->source, finding);
}

static void off_cpu(RuleContext *context)
{
    const Account *account = sampled_account(context->run);
    if (!account) {
        ranks_off_cpu(context);
        return;
    }
    if (!account->is_timed || account->has_switches ||
        source_flag(context->run, account->source, MEASURE_TIMES_ARE_ELAPSED))
        return;
    double unknown =
        account_busiest(account)->seconds[STATE_ASLEEP] + account_mean(account, STATE_UNSEEN);
    double sampled = account->places->run.seconds;
    if (account->length - unknown < threshold(context, "sampled") * account->length)
        caveat(context, account->source,
               (Finding){.evidence = {time_arg(context, "sampled", sampled),
                                      time_arg(context, "elapsed", account->length),
                                      FLAG_ARG("user_only", !account_sees_kernel(account))}});
}

/* A finding about the time between samples explains how it was inferred, so it needs no caveat. */
static bool ignores_time_off_cpu(const RuleContext *context, const Finding *finding)
{
    if (!sampled_account(context->run))
        return !finding; /* The times of MPI calls hold whatever the ranks did between them. */
    return !check_found(context, "shared-cores|busy-node|blocked|unseen-time|io-time|kernel-time|"
                                 "page-faults|runtime-overhead");
}

static void incomplete(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double ranks = metric_in(context->run, source, METRIC_RANKS);
        double declared = metric_in(context->run, source, METRIC_RANKS_DECLARED);
        double lost = metric_in(context->run, source, METRIC_LOST_SAMPLES);
        double counted = metric_in(context->run, source, METRIC_COUNTER_RUNNING_PERCENT) / 100;
        lost = ratio(lost, lost + metric_in(context->run, source, METRIC_SAMPLES));
        if (ranks < declared)
            caveat(context, source,
                   (Finding){
                       .variant = "ranks",
                       .evidence = {COUNT_ARG("ranks", ranks), COUNT_ARG("declared", declared)}});
        if (lost > threshold(context, "lost"))
            caveat(context, source,
                   (Finding){.variant = "samples", .evidence = {SHARE_ARG("lost", lost)}});
        if (counted < threshold(context, "counted"))
            caveat(context, source,
                   (Finding){.variant = "counters", .evidence = {SHARE_ARG("counted", counted)}});
    }
}

static void sources_disagree(RuleContext *context)
{
    Disagreement gap = sources_disagreement(context->run);
    if (gap.other)
        caveat(context, gap.other,
               (Finding){.evidence = {{"first", UNIT_TEXT, TEXT(source_title(gap.believed))},
                                      time_arg(context, "first_seconds", gap.believed_seconds),
                                      {"second", UNIT_TEXT, TEXT(source_title(gap.other))},
                                      time_arg(context, "second_seconds", gap.other_seconds)}});
}

const Rule caveat_rules[] = {
    {"thin-data", thin_data, .is_caveat = true, .could_change = could_be_noise},
    {"blind-stacks", blind_stacks, .is_caveat = true, .could_change = lacks_a_name},
    {"off-cpu", off_cpu, .is_caveat = true, .could_change = ignores_time_off_cpu},
    {"incomplete", incomplete, .is_caveat = true},
    {"sources-disagree", sources_disagree, .is_caveat = true},
    {NULL},
};
