/* The workers that share one piece of work, as the rules about threads judge them. */
#ifndef ANALYSIS_FINDINGS_RULES_TEAM_H
#define ANALYSIS_FINDINGS_RULES_TEAM_H

#include "analysis/findings/rules/rule.h"

typedef struct {
    const Account *account; /* NULL if there is no team to judge */
    LIST(const Worker *) workers;
    const Worker *main; /* the first of them, if it has a main thread; else NULL */
} Team;

/*
 * The busiest worker, and those of its rank that run the same program. Where there are not two, it
 * has told the context what is needed.
 */
Team check_team(RuleContext *context);

/* What the main thread does while the rest of the team has nothing to do. */
typedef struct {
    double seconds;
    CodeTimes code; /* in which it does so, as far as functions were recorded */
} SerialPart;

SerialPart serial_part_of(Run *run, const Team *team);

/*
 * Outside OpenMP, threads often have different jobs, such as reading and compressing, which need
 * not be equally long. This says whether a worker shares the job of the busiest.
 */
bool has_same_job(Run *run, const Team *team, const Worker *worker, const Worker *busiest);

#endif
