/* Can the data be trusted? A caveat lowers the confidence of the findings from its source. */
#include "analysis/findings/rules/code.h"
#include "analysis/time/agreement.h"

static void caveat(RuleContext *context, const Source *source, Finding finding)
{
    finding.seconds = MISSING;
    context->source = source;
    check_fire(context, finding);
}

static void thin_data(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double samples = metric_in(context->run, source, "samples");
        double wall = known_or(metric_in(context->run, source, "wall_seconds"),
                               metric_in(context->run, source, "profiled_seconds"));
        bool is_short = wall < threshold(context, "seconds");
        bool is_sparse = samples < threshold(context, "samples");
        if (!is_short && !is_sparse)
            continue;
        caveat(context, source,
               (Finding){.evidence = {time_blank(context, "seconds", is_short ? wall : MISSING),
                                      COUNT_BLANK("samples", is_sparse ? samples : MISSING)}});
        return; /* said once, of the source that is believed most */
    }
}

static double unresolved_share(Run *run, const Source *source)
{
    const Functions *functions = functions_in(run, source);
    double percent = 0;
    EACH (function, functions->all)
        if (is_unresolved(function) &&
            !(function->category && matches_any(function->category, RUNTIMES "|System")))
            percent += known_or(function->self_percent, 0);
    return known_or(metric_in(run, source, "unresolved_percent"), percent) / 100;
}

/* The remedy depends on whose code most of it is. */
static Finding blame_unresolved(Run *run, const Source *source, double share)
{
    Finding finding = {.evidence = {SHARE_BLANK("unresolved", share)}};
    EACH (function, functions_in(run, source)->all) {
        const char *category = function->category ? function->category : "";
        if (!is_unresolved(function) || matches_any(category, RUNTIMES))
            continue;
        if (!has_module(function))
            break;
        finding.evidence[1] = CODE_BLANK("module", function->module);
        if (matches_any(function->module, KERNEL))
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
        double shallow = metric_in(context->run, source, "one_frame_percent") / 100;
        if (unresolved > threshold(context, "unresolved"))
            caveat(context, source, blame_unresolved(context->run, source, unresolved));
        else if (shallow > threshold(context, "one_frame"))
            caveat(context, source,
                   (Finding){.variant = "shallow", .evidence = {SHARE_BLANK("shallow", shallow)}});
    }
}

static void off_cpu(RuleContext *context)
{
    const Source *source = run_source(context->run, "slice_function");
    double wall = source_measure(context->run, source, "wall_seconds");
    const Places *places = source ? places_sampled(context->run, source) : NULL;
    if (places && places->run.seconds < threshold(context, "sampled") * wall)
        caveat(context, source,
               (Finding){.evidence = {time_blank(context, "sampled", places->run.seconds),
                                      time_blank(context, "elapsed", wall),
                                      user_only_blank(context, source)}});
}

static void incomplete(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double ranks = metric_in(context->run, source, "ranks");
        double declared = metric_in(context->run, source, "ranks_declared");
        double lost = metric_in(context->run, source, "lost_samples");
        double counted = metric_in(context->run, source, "counter_running_percent") / 100;
        lost = ratio(lost, lost + metric_in(context->run, source, "samples"));
        if (ranks < declared)
            caveat(context, source,
                   (Finding){.variant = "ranks",
                             .evidence = {COUNT_BLANK("ranks", ranks),
                                          COUNT_BLANK("declared", declared)}});
        if (lost > threshold(context, "lost"))
            caveat(context, source,
                   (Finding){.variant = "samples", .evidence = {SHARE_BLANK("lost", lost)}});
        if (counted < threshold(context, "counted"))
            caveat(context, source,
                   (Finding){.variant = "counters", .evidence = {SHARE_BLANK("counted", counted)}});
    }
}

static void sources_disagree(RuleContext *context)
{
    Disagreement gap = sources_disagreement(context->run);
    if (gap.other)
        caveat(context, gap.other,
               (Finding){.evidence = {{"first", UNIT_TEXT, TEXT(source_title(gap.believed))},
                                      time_blank(context, "first_seconds", gap.believed_seconds),
                                      {"second", UNIT_TEXT, TEXT(source_title(gap.other))},
                                      time_blank(context, "second_seconds", gap.other_seconds)}});
}

const Rule caveat_rules[] = {
    {"thin-data", thin_data, .is_caveat = true},
    {"blind-stacks", blind_stacks, .is_caveat = true},
    {"off-cpu", off_cpu, .is_caveat = true},
    {"incomplete", incomplete, .is_caveat = true},
    {"sources-disagree", sources_disagree, .is_caveat = true},
    {NULL},
};
