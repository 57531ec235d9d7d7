/* Figures about the ranks as a group, which several rules need. The run owns the results. */
#ifndef ANALYSIS_FINDINGS_RULES_RANK_FIGURES_H
#define ANALYSIS_FINDINGS_RULES_RANK_FIGURES_H

#include "analysis/findings/rules/rule.h"

Blame blame_rank(const Rank *rank);

/*
 * Returns the evidence `site`, which is the call site that makes most of those calls. It is empty
 * if no site does, or if `calls` is NULL.
 */
Argument site_arg(const RuleContext *context, const char *calls);

/*
 * Returns the argument of check_needs() for a profile that did not log the peers of messages. It
 * depends on whether the profile lacks the message sizes too.
 */
const char *need_for_peers(const RuleContext *context);

/*
 * Tells whether the run is known to have sent no point-to-point messages. A fuller log would then
 * show nothing more.
 */
bool sends_nothing(const RuleContext *context);

/* Returns the median of an array with one value for each rank. Missing values are left out. */
double rank_median(Run *run, const Balance *balance, const double *values);

/* With fewer ranks, one rank can take part in most messages without being a master. */
enum { FEWEST_FOR_MASTER = 8 };

typedef struct {
    const Rank *rank; /* NULL if there is no master, or if peers were not logged */
    double share;     /* the share of all messages that start or end at it */
} Master;

Master master_of(const RuleContext *context, const Balance *balance);

typedef struct {
    const char *host;
    size_t ranks;
    double median;
} NodeFigure;

typedef LIST(NodeFigure) NodeFigures;

/*
 * Returns the median over the ranks of each node. For an even number of ranks it is the lower
 * middle value, so that one slow rank of two does not make its node slow. The list is empty if a
 * host or a value is unknown.
 */
NodeFigures node_medians(Run *run, const Balance *balance, const double *values);

#endif
