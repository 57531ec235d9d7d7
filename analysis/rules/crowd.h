/* What several rules need to know about the ranks as a group. Results are the run's. */
#ifndef ANALYSIS_RULES_CROWD_H
#define ANALYSIS_RULES_CROWD_H

#include "analysis/rules/rule.h"

Culprit blame_rank(const Rank *rank);

/* The evidence `site`: the place that makes most of those calls, if one does. They may be NULL. */
Blank site_blank(const Check *check, const char *calls);

/* What a profile without peers needs. It may lack the sizes too. */
const char *need_for_peers(const Check *check);

/*
 * Whether it is known that there were no point-to-point messages, which no fuller log would show.
 */
bool sends_nothing(const Check *check);

/* Of one value for each of the balance's ranks; missing ones are left out. */
double rank_median(Run *run, const Balance *balance, const double *values);

typedef struct {
    const Rank *rank; /* NULL if there is none, or peers were not logged */
    double share;     /* of all messages, which start or end at it */
} Master;

Master master_of(const Check *check, const Balance *balance);

typedef struct {
    const char *host;
    size_t ranks;
    double median;
} NodeFigure;

typedef LIST(NodeFigure) NodeFigures;

/*
 * The median of each node's ranks. Of an even number it is the lower one, so one rank of two cannot
 * speak for its node. None if a host is unknown.
 */
NodeFigures node_medians(Run *run, const Balance *balance, const double *values);

#endif
