/* Can the data be trusted? A caveat lowers the confidence of the findings from its source. */
#include "analysis/agreement.h"
#include "analysis/rules/code.h"

static void caveat(Check *check, const Source *source, Finding finding)
{
    finding.seconds = MISSING;
    check->source = source;
    check_fire(check, finding);
}

static void thin_data(Check *check)
{
    EACH (source, check->run->sources) {
        double samples = metric_in(check->run, source, "samples");
        double wall = known_or(metric_in(check->run, source, "wall_seconds"),
                               metric_in(check->run, source, "profiled_seconds"));
        bool is_short = wall < threshold(check, "seconds");
        bool is_sparse = samples < threshold(check, "samples");
        if (!is_short && !is_sparse)
            continue;
        caveat(check, source,
               (Finding){.evidence = {time_blank(check, "seconds", is_short ? wall : MISSING),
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

static void blind_stacks(Check *check)
{
    EACH (source, check->run->sources) {
        double unresolved = unresolved_share(check->run, source);
        double shallow = metric_in(check->run, source, "one_frame_percent") / 100;
        if (unresolved > threshold(check, "unresolved"))
            caveat(check, source, blame_unresolved(check->run, source, unresolved));
        else if (shallow > threshold(check, "one_frame"))
            caveat(check, source,
                   (Finding){.variant = "shallow", .evidence = {SHARE_BLANK("shallow", shallow)}});
    }
}

static void off_cpu(Check *check)
{
    const Source *source = run_source(check->run, "slice_function");
    double wall = source_measure(check->run, source, "wall_seconds");
    const Places *places = source ? places_sampled(check->run, source) : NULL;
    if (places && places->run.seconds < threshold(check, "sampled") * wall)
        caveat(check, source,
               (Finding){.evidence = {time_blank(check, "sampled", places->run.seconds),
                                      time_blank(check, "elapsed", wall),
                                      user_only_blank(check, source)}});
}

static void incomplete(Check *check)
{
    EACH (source, check->run->sources) {
        double ranks = metric_in(check->run, source, "ranks");
        double declared = metric_in(check->run, source, "ranks_declared");
        double lost = metric_in(check->run, source, "lost_samples");
        double counted = metric_in(check->run, source, "counter_running_percent") / 100;
        lost = ratio(lost, lost + metric_in(check->run, source, "samples"));
        if (ranks < declared)
            caveat(check, source,
                   (Finding){.variant = "ranks",
                             .evidence = {COUNT_BLANK("ranks", ranks),
                                          COUNT_BLANK("declared", declared)}});
        if (lost > threshold(check, "lost"))
            caveat(check, source,
                   (Finding){.variant = "samples", .evidence = {SHARE_BLANK("lost", lost)}});
        if (counted < threshold(check, "counted"))
            caveat(check, source,
                   (Finding){.variant = "counters", .evidence = {SHARE_BLANK("counted", counted)}});
    }
}

static void sources_disagree(Check *check)
{
    Disagreement gap = sources_disagreement(check->run);
    if (gap.other)
        caveat(check, gap.other,
               (Finding){.evidence = {{"first", UNIT_TEXT, TEXT(source_title(gap.believed))},
                                      time_blank(check, "first_seconds", gap.believed_seconds),
                                      {"second", UNIT_TEXT, TEXT(source_title(gap.other))},
                                      time_blank(check, "second_seconds", gap.other_seconds)}});
}

const Rule caveat_rules[] = {
    {"thin-data", thin_data, .is_caveat = true},
    {"blind-stacks", blind_stacks, .is_caveat = true},
    {"off-cpu", off_cpu, .is_caveat = true},
    {"incomplete", incomplete, .is_caveat = true},
    {"sources-disagree", sources_disagree, .is_caveat = true},
    {NULL},
};
