/* Figures about the ranks as a group, which several rules need. The run owns the results. */
#ifndef ANALYSIS_FINDINGS_RULES_RANK_FIGURES_H
#define ANALYSIS_FINDINGS_RULES_RANK_FIGURES_H

#include "analysis/findings/rules/rule.h"

Blame blame_rank(const Rank *rank);

/* The evidence `site`: the place that makes most of those calls, if one does. They may be NULL. */
Argument site_arg(const RuleContext *context, const char *calls);

/* What a profile without peers needs. It may lack the sizes too. */
const char *need_for_peers(const RuleContext *context);

/*
 * Whether it is known that there were no point-to-point messages, which no fuller log would show.
 */
bool sends_nothing(const RuleContext *context);

/* Of one value for each of the balance's ranks; missing ones are left out. */
double rank_median(Run *run, const Balance *balance, const double *values);

/* With fewer ranks, one rank can take part in most messages without being a master. */
enum { FEWEST_FOR_MASTER = 8 };

typedef struct {
    const Rank *rank; /* NULL if there is none, or peers were not logged */
    double share;     /* of all messages, which start or end at it */
} Master;

Master master_of(const RuleContext *context, const Balance *balance);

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
