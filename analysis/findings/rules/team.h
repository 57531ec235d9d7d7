/* A team is the set of workers that share one piece of work. The rules about threads judge it. */
#ifndef ANALYSIS_FINDINGS_RULES_TEAM_H
#define ANALYSIS_FINDINGS_RULES_TEAM_H

#include "analysis/findings/rules/rule.h"

typedef struct {
    const Account *account; /* NULL if there is no team to judge */
    LIST(const Worker *) workers;
    const Worker *main; /* the first worker if it is the main thread, and otherwise NULL */
} Team;

/*
 * Returns the busiest worker together with the workers of its rank that run the same program. If
 * there are fewer than two, it records the need and returns a team without an account.
 */
Team check_team(RuleContext *context);

/* What the main thread does while the rest of the team has nothing to do. */
typedef struct {
    double seconds;
    CodeTimes code; /* the code that it runs meanwhile, as far as functions were recorded */
} SerialPart;

SerialPart serial_part_of(Run *run, const Team *team);

/*
 * Tells whether a worker does the same job as the busiest one. Outside OpenMP, threads often have
 * different jobs, such as reading and compressing, and those need not take equally long.
 */
bool has_same_job(Run *run, const Team *team, const Worker *worker, const Worker *busiest);

#endif
