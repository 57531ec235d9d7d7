/* The call path in which an imbalance arises. */
#ifndef ANALYSIS_FINDINGS_RULES_EXCESS_PATH_H
#define ANALYSIS_FINDINGS_RULES_EXCESS_PATH_H

#include "analysis/findings/rules/rule.h"

typedef struct {
    const Account *account;
    const Worker *culprit;
    LIST(const Worker *) peers; /* that it is compared with; it may be among them */
    ActivitySet activities;     /* the time that is compared */
    bool skips_own_code;        /* which no peer runs, such as a main thread's serial part */
    bool replaces_function;     /* the one that the finding blames so far is merely the hottest */
} Imbalance;

/*
 * Finds the deepest call path that, with all below it, holds most of the culprit's time above the
 * mean of its peers. The finding then blames the routine of that path, and gets the flag `arises`
 * and the evidence `caller` and `outer_caller`. Without such a path it stays as it is.
 */
void blame_excess_path(Run *run, const Imbalance *imbalance, Finding *finding);

#endif
