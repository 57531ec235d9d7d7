/* Finds the call path in which an imbalance arises. */
#ifndef ANALYSIS_FINDINGS_RULES_EXCESS_PATH_H
#define ANALYSIS_FINDINGS_RULES_EXCESS_PATH_H

#include "analysis/findings/rules/rule.h"

typedef struct {
    const Account *account;
    const Worker *culprit;

    /* The workers that the culprit is compared with. It may be among them. */
    LIST(const Worker *) peers;

    ActivitySet activities; /* the kinds of time that are compared */

    /* Leaves out the code that no peer runs, such as a main thread's serial part. */
    bool skips_own_code;

    /* The function that the finding already blames is merely the hottest, and may be replaced. */
    bool replaces_function;
} Imbalance;

/*
 * Finds the deepest call path that, with its callees, holds most of the time by which the culprit
 * exceeds the mean of its peers. The finding then blames the routine of that path, and gets the
 * flag `arises` and the evidence `caller` and `outer_caller`. If there is no such path, the finding
 * is unchanged.
 */
void blame_excess_path(Run *run, const Imbalance *imbalance, Finding *finding);

#endif
