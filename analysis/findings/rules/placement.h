/* Estimates whether regrouping the ranks on the nodes would send less data over the network. */
#ifndef ANALYSIS_FINDINGS_RULES_PLACEMENT_H
#define ANALYSIS_FINDINGS_RULES_PLACEMENT_H

#include "analysis/time/balance.h"

typedef struct {
    double off_node; /* the share of the bytes that leave their node */

    /* The share if each node were filled greedily with ranks that talk to each other. */
    double regrouped;

    bool is_cyclic; /* The ranks were placed on the nodes round robin. */
} Placement;

/* Both shares are MISSING if the ranks have so many peers that no grouping could help. */
Placement placement_of(Run *run, const Balance *balance);

#endif
