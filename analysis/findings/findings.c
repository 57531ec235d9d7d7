#include "analysis/findings/findings.h"

#include "analysis/counters/counted_regions.h"
#include "analysis/findings/rules/rule.h"
#include "store/vocabulary.h"

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "critical"};
    return names[severity];
}

const char *confidence_name(Confidence confidence)
{
    static const char *const names[] = {"low", "medium", "high"};
    return names[confidence];
}

Severity severity_of(double share, const Tuning *tuning)
{
    if (share > tuning_threshold(tuning, "findings.critical_share"))
        return SEVERITY_CRITICAL;
    return share >= tuning_threshold(tuning, "findings.warning_share") ? SEVERITY_WARNING
                                                                       : SEVERITY_NOTE;
}

/*
 * Marks the findings that the caveat could change, and returns whether the caveat is to be shown.
 * If the run has no warning, a caveat is shown if it could be hiding one.
 */
static bool apply_caveat(RuleContext *context, const Finding *caveat, size_t finding_count)
{
    bool (*could_change)(const RuleContext *, const Finding *) = context->rule->could_change;
    double warning = threshold(context, "findings.warning_share");
    bool has_warning = false, matters = !could_change;
    context->source = caveat->source;
    for (size_t i = 0; i < finding_count; i++) {
        Finding *finding = context->fired->items[i];
        bool is_warning = finding->share >= warning && !finding->is_note;
        has_warning |= is_warning;
        if (finding->source == caveat->source && is_warning && !finding->parent)
            matters = matters || could_change(context, finding);
    }
    matters = matters || (!has_warning && could_change(context, NULL));
    for (size_t i = 0; i < finding_count && matters; i++) {
        Finding *finding = context->fired->items[i];
        finding->is_doubted |=
            finding->source == caveat->source && (!could_change || could_change(context, finding));
    }
    return matters;
}

static void try_rule(Diagnosis *diagnosis, RuleContext context)
{
    Pool *pool = context.run->pool;
    size_t before = context.fired->count;
    if (!context.rule->check || tuning_ignores(context.tuning, context.rule->name))
        return;
    context.rule->check(&context);
    if (!context.needs && context.seen_ranks > 0)
        check_needs(&context, "all-ranks");
    if (!context.needs && known(context.samples) &&
        metric_in(context.run, context.source, METRIC_SAMPLES) <
            threshold(&context, "findings.samples_to_pass"))
        check_needs(&context, "more-samples");
    if (context.rule->is_caveat) {
        for (size_t i = before; i < context.fired->count; i++)
            if (apply_caveat(&context, context.fired->items[i], before))
                PUSH(pool, diagnosis->caveats, context.fired->items[i]);
        context.fired->count = before;
    } else if (context.fired->count == before && context.needs) {
        PUSH(pool, diagnosis->unchecked, (Unchecked){context.rule->name, context.needs});
    } else if (context.fired->count == before) {
        PUSH(pool, diagnosis->passed, context.rule->name);
    }
}

static void grade(Finding *finding, const Tuning *tuning)
{
    const Finding *parent = finding->parent;
    if (parent && (finding->seconds > parent->seconds ||
                   (!known(finding->seconds) && finding->share > parent->share))) {
        finding->seconds = parent->seconds;
        finding->share = parent->share;
    }
    finding->severity = finding->is_note ? SEVERITY_NOTE : severity_of(finding->share, tuning);
    finding->is_doubted &= finding->confidence > CONFIDENCE_LOW;
    finding->confidence -= finding->is_doubted;
}

/*
 * Chooses the child that is the finding's cause. A child with an estimate must account for half of
 * the finding, and one without an estimate is accepted as it is.
 */
static void find_cause(Finding *finding, Fired fired)
{
    EACH (item, fired) {
        const Finding *child = *item;
        if (child->parent == finding && child->is_cause && !(child->share < finding->share / 2) &&
            (!finding->cause || child->share > finding->cause->share))
            finding->cause = child;
    }
}

/*
 * The cause comes first, and warnings precede notes. Otherwise the larger finding comes first, and
 * those without an estimate come last.
 */
static bool precedes(const Finding *a, const Finding *b)
{
    const Finding *cause = a->parent ? a->parent->cause : NULL;
    if (a == cause || b == cause)
        return a == cause;
    if ((a->severity == SEVERITY_NOTE) != (b->severity == SEVERITY_NOTE))
        return b->severity == SEVERITY_NOTE;
    bool are_timed = known(a->seconds) && known(b->seconds);
    double x = are_timed ? a->seconds : known_or(a->share, -1);
    double y = are_timed ? b->seconds : known_or(b->share, -1);
    return x > y;
}

static void add_children(Pool *pool, Findings *ordered, Fired fired, const Finding *parent)
{
    Findings children = {0};
    EACH (item, fired) {
        if ((*item)->parent != parent)
            continue;
        PUSH(pool, children, *item);
        for (size_t i = children.count - 1; i && precedes(*item, children.items[i - 1]); i--) {
            children.items[i] = children.items[i - 1];
            children.items[i - 1] = *item;
        }
    }
    EACH (child, children) {
        PUSH(pool, *ordered, *child);
        add_children(pool, ordered, fired, *child);
    }
}

/*
 * Estimates how much a missing measurement would tell, mostly as the share of the run that it would
 * explain. Returns 0 for a need that no measurement can meet.
 */
static double usefulness(Run *run, const char *needs)
{
    const Places *places = places_of(run);
    double mpi = places ? place_percent(places, &places->run, category_name(CATEGORY_MPI)) : 0;
    mpi = known_or(metric_value(run, METRIC_MPI_PERCENT), known_or(mpi, 0)) / 100;
    const struct {
        const char *needs;
        double share;
    } kinds[] = {
        {"longer-run|more-samples|time-samples|symbols", 2},
        {"switches|kernel-entries", 1.5},
        {"mpi|rank-times|messages|peers", 0.001 + 2 * mpi},
        {"samples|sampler", 1 - mpi},
        {"counters|other-groups", (1 - mpi) / 2},
        {"loops", (1 - mpi) / 3},
        {"io|files|each-file", 0.0001},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (matches_any(needs, kinds[i].needs))
            return kinds[i].share;
    return 0;
}

static int by_usefulness(const void *left, const void *right, void *run)
{
    const Unchecked *a = left, *b = right;
    if (same(a->needs, b->needs))
        return strcmp(a->rule, b->rule);
    int order = COMPARE(usefulness(run, b->needs), usefulness(run, a->needs));
    return order ? order : strcmp(a->needs, b->needs);
}

static const char *topic_of(const char *rule_name)
{
    for (const Rule *const *set = rule_sets; *set; set++)
        for (const Rule *rule = *set; rule->name; rule++)
            if (rule->topic && same(rule->name, rule_name))
                return rule->topic;
    return rule_name;
}

/* A topic has not passed if one of its rules fired, or had too few samples to fire. */
static Strings passed_topics(Pool *pool, const Diagnosis *diagnosis)
{
    Interner settled = {.pool = pool};
    EACH (finding, diagnosis->findings)
        intern(&settled, span_of(topic_of((*finding)->rule)));
    EACH (unchecked, diagnosis->unchecked)
        if (same(unchecked->needs, "more-samples"))
            intern(&settled, span_of(topic_of(unchecked->rule)));
    Strings topics = {0};
    EACH (rule, diagnosis->passed)
        if (intern_is_new(&settled, span_of(topic_of(*rule))))
            PUSH(pool, topics, topic_of(*rule));
    return topics;
}

/* Leaves one need where one measurement would meet several, and names the tool that is at hand. */
static void merge_needs(Run *run, Diagnosis *diagnosis)
{
    bool needs_sampler = false;
    EACH (unchecked, diagnosis->unchecked)
        needs_sampler |= same(unchecked->needs, "sampler");
    EACH (unchecked, diagnosis->unchecked)
        if (needs_sampler && matches_any(unchecked->needs, "switches|kernel|kernel-entries"))
            unchecked->needs = "sampler";
        else if (same(unchecked->needs, "counters") && rated_source(run))
            unchecked->needs = "other-groups";
}

static const void *compute_diagnosis(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    const Tuning *tuning = run_tuning(run);
    Diagnosis *diagnosis = NEW(run->pool, Diagnosis);
    Fired fired = {0};
    for (const Rule *const *set = rule_sets; *set; set++)
        for (const Rule *rule = *set; rule->name; rule++)
            try_rule(diagnosis, (RuleContext){run, rule, tuning, &fired, .whole = MISSING,
                                              .samples = MISSING, .is_timed = true});
    EACH (finding, fired)
        grade(*finding, tuning);
    EACH (finding, fired)
        find_cause(*finding, fired);
    add_children(run->pool, &diagnosis->findings, fired, NULL);
    merge_needs(run, diagnosis);
    if (diagnosis->unchecked.count)
        qsort_r(diagnosis->unchecked.items, diagnosis->unchecked.count, sizeof(Unchecked),
                by_usefulness, run);
    diagnosis->passed_topics = passed_topics(run->pool, diagnosis);
    return diagnosis;
}

const Diagnosis *diagnosis_of(Run *run)
{
    return run_memo(run, compute_diagnosis, NULL, 0);
}

const Finding *diagnosis_cause(const Diagnosis *diagnosis)
{
    const Finding *first = diagnosis->findings.count ? diagnosis->findings.items[0] : NULL;
    if (!first || first->severity == SEVERITY_NOTE)
        return NULL;
    return first->cause && known(first->cause->share) ? first->cause : first;
}

static const char *location_of(Blame at)
{
    return at.loop ? at.loop->location : at.function ? at.function->location : NULL;
}

static const char *function_of(Blame at)
{
    return at.function ? at.function->name : at.loop ? at.loop->function_name : NULL;
}

Message finding_message(const Finding *finding, const char *key)
{
    Blame at = finding->at;
    const Argument common[COMMON_ARGUMENTS] = {
        known(finding->seconds) ? (Argument){"cost", UNIT_SECONDS, NUMBER(finding->seconds)}
                                : SHARE_ARG("cost", finding->share),
        SHARE_ARG("share", finding->share),
        {"whole", UNIT_SECONDS, NUMBER(finding->whole)},
        {"rank", UNIT_RANK, NUMBER(at.rank ? *at.rank : MISSING)},
        {"pid", UNIT_ID, NUMBER(at.pid ? (double)at.pid : MISSING)},
        {"host", UNIT_TEXT, TEXT(at.host)},
        {"thread", UNIT_ID, NUMBER(at.thread ? at.thread->number : MISSING)},
        CODE_ARG("call", at.call),
        CODE_ARG("function", function_of(at)),
        CODE_ARG("location", location_of(at)),
        CODE_ARG("region", at.region ? at.region->path : NULL),
        CODE_ARG("path", at.path),
        FLAG_ARG("main", at.thread && at.thread->is_main),
    };
    Message message = {key};
    memcpy(message.arguments, common, sizeof common);
    memcpy(message.arguments + COUNT_OF(common), finding->evidence, sizeof finding->evidence);
    return message;
}

Message finding_part(Pool *pool, const Finding *finding, const char *part)
{
    while (finding->cause && same(part, "advice"))
        finding = finding->cause;
    return finding_message(finding, pool_printf(pool, "%s.%s/%s", finding->rule, part,
                                                finding->variant ? finding->variant : ""));
}
