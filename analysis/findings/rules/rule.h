/*
 * A rule is one record and one function. It asks for data, never for a tool. If it neither fires
 * nor says what it needs, it has passed. Its thresholds are in thresholds.tsv, and its sentences in
 * templates/words/.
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
    void (*check)(RuleContext *context); /* NULL for one that only a comparison tries */
    Confidence confidence;
    const char *parents;    /* as for matches_any(); it stands under the largest that fired */
    bool is_cause;          /* of its parent */
    bool stays_in_function; /* its parent must blame the same function */
    bool is_caveat;

    /* The rule whose sentence "RULE.topic" also names this rule's topic; NULL if it has its own. */
    const char *topic;

    /*
     * Optional, for a caveat: whether it could change a finding or, for NULL, hide one. The caveat
     * is shown only if it could. Without this, it is always shown and doubts all of its source's.
     */
    bool (*could_change)(const RuleContext *context, const Finding *finding);
} Rule;

/* A rule comes after its parents, and caveats come last. The last is NULL. */
extern const Rule *const rule_sets[];

extern const Rule caveat_rules[], rank_rules[], communication_rules[], message_rules[],
    region_rules[], io_rules[], file_rules[], thread_rules[], off_cpu_rules[], core_rules[],
    kernel_rules[], library_rules[], loop_rules[], counter_rules[], gpu_rules[];

extern const Rule allocation_rules[], comparison_rules[], instrumentation_rules[];

typedef LIST(Finding *) Fired;

/* One rule being tried on one run. */
struct RuleContext {
    Run *run;
    const Rule *rule;
    const Tuning *tuning;
    Fired *fired; /* by all rules so far */
    const char *needs;
    double seen_ranks; /* set by check_on_ranks() if they are not all; else 0 */

    /* What the rule measures against; check_against() sets them. */
    const Source *source;
    double whole;   /* the length of the run */
    double samples; /* in that length, if it was sampled */
    bool is_timed;  /* if not, the length and all other times are only weights */
};

/* The rule's own threshold of that name, or with a dot in the name, any rule's. */
double threshold(const RuleContext *context, const char *name);

/* Makes the rule not checkable, unless it fires. Returns NULL, for the convenience of callers. */
void *check_needs(RuleContext *context, const char *needs);

/* Sets the source of the rule's findings, and the whole of which their seconds are a share. */
void check_against(RuleContext *context, const Source *source, double whole);

/*
 * These return the data that a rule judges, and make it the basis of the rule's findings. If the
 * data is missing, they record what the rule needs and return NULL. check_ranks() needs at least
 * `least` ranks in a run long enough to judge, and check_samples() needs sampled threads.
 */
const Balance *check_ranks(RuleContext *context, size_t least);
const Account *check_samples(RuleContext *context);

/* Records how many ranks the rule saw. If the job had more, it says so and cannot pass. */
void check_on_ranks(RuleContext *context, double count);

/* Keeps a rule about library calls from passing where the tool may not have seen them. */
void check_sees_libraries(RuleContext *context, const Account *account);

/*
 * For a rule that the system's figures can decide too: check_samples() or, for a recorded job that
 * has no samples, the account of those figures, which has no `places`.
 */
const Account *check_samples_or_usage(RuleContext *context);

/* After check_ranks() has found no times by rank: the bounds of a run long enough, or NULL. */
const BalanceBounds *check_bounds(RuleContext *context);

/*
 * Reports a finding with its `seconds`, `at`, `evidence` and `variant`; the rest is filled in. The
 * result may still be changed. NULL if it is too small to matter or rests on too few samples.
 */
Finding *check_fire(RuleContext *context, Finding finding);

/* The largest finding so far of those rules, given as for matches_any(); or NULL. */
const Finding *check_found(const RuleContext *context, const char *rules);

/* Adds to the evidence of a finding that has room for it. */
void finding_add(Finding *finding, Argument evidence);

/* Evidence. A time is shown as a share of the run where the profile has no seconds. */
Argument time_arg(const RuleContext *context, const char *name, double time);

#define COUNT_ARG(name, count) ((Argument){name, UNIT_COUNT, NUMBER(count)})
#define SHARE_ARG(name, fraction) ((Argument){name, UNIT_FRACTION, NUMBER(fraction)})
#define BYTES_ARG(name, bytes) ((Argument){name, UNIT_BYTES, NUMBER(bytes)})
#define CODE_ARG(name, code) ((Argument){name, UNIT_CODE, TEXT(code)})
#define FLAG_ARG(name, flag) ((Argument){name, UNIT_ID, NUMBER((flag) ? 1 : MISSING)})

#endif
