/*
 * What one of several compared runs cannot see. An item that a run lacks took no time there only if
 * its profile would have shown it.
 */
#ifndef ANALYSIS_SIGHT_H
#define ANALYSIS_SIGHT_H

#include "analysis/items.h"

/* Whether some of the runs were sampled with the kernel, and others without. */
bool kernel_is_lopsided(Runs runs);

/* The category that holds this one's time in a run that cannot tell them apart; else NULL. */
const char *category_holder(Runs runs, const char *category);

/* The part of a category's time that the stacks show to be in the kernel, from 0 to 1. */
double kernel_part(Run *run, const char *category);

/* Whether the run lacks the elapsed time that would make its idle time like the others'. */
bool idle_is_unknown(Run *run, Runs runs);

/* Whether a run without the item, which takes `seconds` in another of the runs, may still have it.
 */
bool run_may_hide(Run *run, Runs runs, ItemKind kind, const Item *item, double seconds);

#endif
