/*
 * Checks counters against each other. Counters that were multiplexed, overflowed or were
 * misprogrammed can give impossible figures. Those figures are withheld, so that no page or finding
 * rests on them.
 */
#ifndef ANALYSIS_COUNTERS_DOUBTS_H
#define ANALYSIS_COUNTERS_DOUBTS_H

#include "analysis/counters/set.h"

/*
 * Withholds the domain's impossible quantities, and adds the reason for each to the set's `doubts`.
 */
void withhold_impossible(Run *run, CounterSet *set, Domain *domain);

/*
 * Adds warnings to the run about counts that are impossible, that cover only the kernel, or that
 * are mostly extrapolated.
 */
void warn_of_counters(Run *run);

#endif
