/*
 * A rule is a constant record and a function that looks at one run. It asks for kinds of data,
 * never for a tool. A rule has passed if it neither fires nor records that it needs something. Its
 * thresholds are in thresholds.tsv, and its sentences are in templates/words/.
 */
#ifndef ANALYSIS_FINDINGS_RULES_RULE_H
#define ANALYSIS_FINDINGS_RULES_RULE_H

#include "analysis/findings/findings.h"
#include "analysis/findings/tuning.h"
#include "analysis/time/balance_bounds.h"
#include "analysis/time/length.h"

typedef struct RuleContext RuleContext;

/* A list of rules ends with one that has no name. */
typedef struct {
    const char *name;
    void (*check)(RuleContext *context); /* NULL for a rule that only a comparison applies */
    Confidence confidence;

    /*
     * The rules that this one may be nested under, as patterns for matches_any(). Its parent is the
     * largest of their findings.
     */
    const char *parents;

    bool is_cause;          /* Its finding can be the cause of its parent. */
    bool stays_in_function; /* Its parent must blame the same function. */
    bool is_caveat;
    bool finds_failure; /* Its finding is shown however little time it cost. */

    /* The rule whose sentence "RULE.topic" also names this rule's topic; NULL if it has its own. */
    const char *topic;

    /*
     * A caveat may set this. It tells whether the caveat could change the finding or, if `finding`
     * is NULL, hide one. The caveat is shown only if it could. A caveat without this function is
     * always shown, and puts all the findings of its source in doubt.
     */
    bool (*could_change)(const RuleContext *context, const Finding *finding);
} Rule;

/* All lists of rules, ending in NULL. A rule must come after its parents, and caveats come last. */
extern const Rule *const rule_sets[];

extern const Rule caveat_rules[], rank_rules[], communication_rules[], message_rules[],
    region_rules[], io_rules[], file_rules[], thread_rules[], off_cpu_rules[], core_rules[],
    kernel_rules[], library_rules[], loop_rules[], counter_rules[], gpu_rules[];

extern const Rule allocation_rules[], comparison_rules[], instrumentation_rules[];

typedef LIST(Finding *) Fired;

/* The state of one rule that is being applied to one run. */
struct RuleContext {
    Run *run;
    const Rule *rule;
    const Tuning *tuning;
    Fired *fired; /* the findings of all rules so far */
    const char *needs;

    /*
     * The number of ranks that the rule saw, if the job had more, and otherwise 0. check_on_ranks()
     * sets it.
     */
    double seen_ranks;

    /* The basis of the rule's findings, which check_against() sets. */
    const Source *source;
    double whole;   /* the length of the run */
    double samples; /* the number of samples in that length, if it was sampled */
    bool is_timed;  /* If this is false, `whole` and all other times are only sample weights. */
};

/* Returns the rule's own threshold with that name. A name with a dot is a full key, of any rule. */
double threshold(const RuleContext *context, const char *name);

/*
 * Records which data the rule lacks, as the NAME of a sentence "need.NAME". The rule is then not
 * checkable, unless it fires. Passing NULL withdraws an earlier need. The function returns NULL, so
 * that a caller can write `return check_needs(...)`.
 */
void *check_needs(RuleContext *context, const char *needs);

/* Sets the source of the rule's findings, and the length that their seconds are a share of. */
void check_against(RuleContext *context, const Source *source, double whole);

/*
 * These return the data that a rule judges, and make it the basis of the rule's findings. If the
 * data is missing, they record what the rule needs and return NULL. check_ranks() needs at least
 * `least` ranks in a run long enough to judge, and check_samples() needs sampled threads.
 */
const Balance *check_ranks(RuleContext *context, size_t least);
const Account *check_samples(RuleContext *context);

/*
 * Records how many ranks the rule saw. If the job had more, a finding says so, and the rule cannot
 * pass.
 */
void check_on_ranks(RuleContext *context, double count);

/* Keeps a rule about library calls from passing if the tool may not have seen those calls. */
void check_sees_libraries(RuleContext *context, const Account *account);

/*
 * Works like check_samples(), for a rule that the operating system's figures can also decide. For a
 * recorded job without samples, it returns the account of those figures, which has no `places`.
 */
const Account *check_samples_or_usage(RuleContext *context);

/*
 * Call this after check_ranks() has found no times by rank. It returns the bounds on the balance,
 * or NULL if there are none or the run is too short.
 */
const BalanceBounds *check_bounds(RuleContext *context);

/*
 * Reports a finding. The caller sets `seconds`, `at`, `evidence` and `variant`, and this fills in
 * the rest. It returns the stored finding, which the caller may still change. It returns NULL if
 * the finding is too small to matter, or has too few samples.
 */
Finding *check_fire(RuleContext *context, Finding finding);

/* Returns the largest finding so far of the rules that match these patterns, or NULL. */
const Finding *check_found(const RuleContext *context, const char *rules);

/* Adds to the evidence of a finding, which must have room for it. */
void finding_add(Finding *finding, Argument evidence);

/*
 * Makes an argument of a time. If the profile has no seconds, the time is shown as a share of the
 * run.
 */
Argument time_arg(const RuleContext *context, const char *name, double time);

#define COUNT_ARG(name, count) ((Argument){name, UNIT_COUNT, NUMBER(count)})
#define SHARE_ARG(name, fraction) ((Argument){name, UNIT_FRACTION, NUMBER(fraction)})
#define BYTES_ARG(name, bytes) ((Argument){name, UNIT_BYTES, NUMBER(bytes)})
#define CODE_ARG(name, code) ((Argument){name, UNIT_CODE, TEXT(code)})
#define FLAG_ARG(name, flag) ((Argument){name, UNIT_ID, NUMBER((flag) ? 1 : MISSING)})

#endif
