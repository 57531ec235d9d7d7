/* What some kind of code costs a run, and which of the user's own routines is responsible for it.
 */
#ifndef ANALYSIS_FINDINGS_RULES_CODE_COST_H
#define ANALYSIS_FINDINGS_RULES_CODE_COST_H

#include "analysis/findings/rules/rule.h"

/* The code that a rule is about. */
typedef struct {
    ActivitySet activities;
    bool (*accepts)(Run *run, const CodeTime *time); /* optional: narrows those activities */

    /* A routine that does little else exists for this purpose, so all of its time counts. */
    bool takes_whole_routine;
} CodeFilter;

typedef struct {
    const Worker *worker; /* that spends most in it */
    double own;           /* that worker's time in it */
    double seconds;       /* by which the run would be shorter without it, at most */
    double asleep;        /* the part of `own` in which it slept */
    double inferred;      /* the part of `own` that has no samples of its own, `asleep` included */
    bool is_uneven;       /* the other workers have less than half as much, on average */

    /* Any of these may be NULL. */
    const Function *hottest; /* with most of the self time */
    const Function *call;    /* the MPI or system call with most of the time */
    const Function *routine; /* the user's own */
    double routine_share;    /* of `own`, that is spent under the routine */
    double call_seconds;
} CodeCost;

CodeCost cost_of(const RuleContext *context, const Account *account, CodeFilter filter);

/* The same for some times of one worker, which need not be its `code`. `seconds` is `own`. */
CodeCost cost_in(Run *run, const Worker *worker, CodeTimes times, CodeFilter filter);

/* The worker's thread only if its process has several, and its rank and host if it has those. */
Blame blame_worker(const Account *account, const Worker *worker);

/*
 * A finding of that cost, which blames the routine or else the hottest function. Its evidence is
 * `inside` and `module`, of the hottest function; `called` and `mostly`, for the routine's share;
 * `part`, of the run; and `asleep`. A rule adds its own with finding_add().
 */
Finding finding_of_cost(const RuleContext *context, const Account *account, const CodeCost *cost);

/*
 * Reports it if it is above the rule's threshold "share". Where other workers wait for this one
 * because of it, the two findings are nested, so that the verdict tells of the cause.
 */
Finding *fire_on_cost(RuleContext *context, const Account *account, const CodeCost *cost,
                      Finding finding);

/* Keeps the rule from passing if that share of the run could hide in libraries without symbols. */
void check_names(RuleContext *context, double share);

#endif
