/* What changed between two sets of runs, item by item, and whether it is more than noise. */
#ifndef ANALYSIS_COMPARE_CHANGES_H
#define ANALYSIS_COMPARE_CHANGES_H

#include "analysis/compare/items.h"

typedef enum {
    EVIDENCE_SMALL,       /* under 1 % of the time on both sides, so not tested */
    EVIDENCE_NOISE,       /* no more than chance would give */
    EVIDENCE_OBSERVED,    /* more than that, but from too few runs to prove it */
    EVIDENCE_SIGNIFICANT, /* by Welch's test, with false discoveries held to 5 % */
} Evidence;

const char *evidence_name(Evidence evidence);

typedef struct {
    ItemKind kind;
    ComparedItem item;
    double before, after, change; /* means over the runs */
    double low, high;             /* around the change: its interval, or the reach of chance */
    double p;                     /* MISSING unless tested */
    Evidence evidence;
} Change;

typedef struct {
    LIST(Change) all;  /* the largest first; counters in their own order */
    Strings unseen;    /* the items, large enough to matter, that some run cannot see */
    bool is_one_sided; /* `all` is empty because only some runs measured this kind alike */
} Changes;

/* `seconds` is the time of the longer side. The result is the pool's. */
Changes changes_between(Pool *pool, Runs base, Runs other, ItemKind kind, double seconds);

/* The same for items that are matched already, in their order. The base's runs come first. */
Changes changes_of(Pool *pool, const MatchedItems *matched, ItemKind kind, size_t base_runs,
                   size_t other_runs, double seconds);

/* "new" or "vanished" for what only one side has; else NULL. */
const char *change_presence(const Change *change);

/* The change of the item with that name, or NULL. */
const Change *change_named(const Changes *changes, const char *name);

/*
 * The part of a difference in time that needs explaining. Where both sides lack a core, they wait
 * in proportion to their work, so waiting that only followed the work is left out.
 */
double changes_to_explain(const Changes *causes, double before, double after);

typedef LIST(const Change *) MainChanges;

/*
 * The few functions and calls that make up most of a difference. `changes` has one for each kind.
 * Rows that failed their test are named only for a proven difference that no other row explains.
 */
MainChanges changes_behind(Pool *pool, const Changes *changes, double difference, bool is_proven);

/*
 * Where the main changes make up far more than the difference, what gave most of that back, as a
 * caller does when a function is inlined into it; else NULL.
 */
const Change *changes_offset(const Changes *changes, MainChanges main_changes, double difference);

#endif
