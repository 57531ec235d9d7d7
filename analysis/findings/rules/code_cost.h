/*
 * Works out what some kind of code costs a run, and which of the user's own routines is
 * responsible.
 */
#ifndef ANALYSIS_FINDINGS_RULES_CODE_COST_H
#define ANALYSIS_FINDINGS_RULES_CODE_COST_H

#include "analysis/findings/rules/rule.h"

/* Selects the code that a rule is about. */
typedef struct {
    ActivitySet activities;
    bool (*accepts)(Run *run, const CodeTime *time); /* If set, it narrows the selection further. */

    /*
     * If this is set and a routine does little besides the selected code, all of its time counts.
     */
    bool takes_whole_routine;
} CodeFilter;

typedef struct {
    const Worker *worker; /* the worker that spends most time in the code */
    double own;           /* that worker's time in the code */
    double seconds;       /* the most by which the run would be shorter without the code */
    double asleep;        /* the part of `own` in which the worker slept */
    double inferred;      /* the part of `own` that has no samples of its own, `asleep` included */
    bool is_uneven; /* On average, the other workers spend less than half as long in the code. */

    /* Any of these may be NULL. */
    const Function *hottest; /* the function with most of the self time */
    const Function *call;    /* the MPI or system call with most of the time */
    const Function *routine; /* the user's own routine that is responsible */
    double routine_share;    /* the share of `own` that is spent under that routine */
    double call_seconds;
} CodeCost;

CodeCost cost_of(const RuleContext *context, const Account *account, CodeFilter filter);

/*
 * Finds the cost in the given times of one worker, which need not be its `code`. In the result,
 * `seconds` equals `own`.
 */
CodeCost cost_in(Run *run, const Worker *worker, CodeTimes times, CodeFilter filter);

/*
 * Blames a worker. It names the rank and the host if there are several, and the thread if the
 * worker's team has several.
 */
Blame blame_worker(const Account *account, const Worker *worker);

/*
 * Makes a finding of that cost, which blames the routine or else the hottest function. A rule adds
 * its own evidence with finding_add().
 *
 * The evidence `inside` and `module` name the hottest function. `called` is the routine's share of
 * the cost, and the flag `mostly` is set if that is over half. `part` is the cost's share of the
 * run, and `asleep` is the time slept.
 */
Finding finding_of_cost(const RuleContext *context, const Account *account, const CodeCost *cost);

/*
 * Reports the finding if it exceeds the rule's threshold "share". If other workers wait for this
 * one because of the code, the two findings are nested, so that the verdict names the cause.
 */
Finding *fire_on_cost(RuleContext *context, const Account *account, const CodeCost *cost,
                      Finding finding);

/*
 * Keeps the rule from passing if libraries without symbols take that share of the run, since the
 * code that it looks for could be in them.
 */
void check_names(RuleContext *context, double share);

#endif
