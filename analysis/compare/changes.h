/*
 * Finds what changed between two sets of runs, item by item, and whether that is more than noise.
 */
#ifndef ANALYSIS_COMPARE_CHANGES_H
#define ANALYSIS_COMPARE_CHANGES_H

#include "analysis/compare/items.h"

typedef enum {
    EVIDENCE_SMALL, /* It is under 1 % of the time on both sides, so it is not tested. */
    EVIDENCE_NOISE, /* The change is no larger than chance would give. */

    /* The change is larger than chance would give, but the runs are too few to prove it. */
    EVIDENCE_OBSERVED,

    EVIDENCE_SIGNIFICANT, /* Welch's test proves the change, at a false discovery rate of 5 %. */
} Evidence;

const char *evidence_name(Evidence evidence);

typedef struct {
    ItemKind kind;
    ComparedItem item;
    double before, after, change; /* means over the runs */

    /*
     * The confidence interval of the change or, if it was not tested, the range that chance could
     * explain.
     */
    double low, high;

    double p; /* MISSING unless tested */
    Evidence evidence;
} Change;

typedef struct {
    LIST(Change) all; /* The largest change comes first, but counters keep their own order. */

    /*
     * The names of the items that are large enough to matter, but that some run could not measure.
     */
    Strings unseen;

    /* `all` is empty because only some of the runs measured this kind of item in the same way. */
    bool is_one_sided;
} Changes;

/*
 * Compares the items of one kind. `seconds` is the run time of the slower side. The pool owns the
 * result.
 */
Changes changes_between(Pool *pool, Runs base, Runs other, ItemKind kind, double seconds);

/* Compares items that are matched already, and keeps their order. The base's runs come first. */
Changes changes_of(Pool *pool, const MatchedItems *matched, ItemKind kind, size_t base_runs,
                   size_t other_runs, double seconds);

/* Returns "new" or "vanished" for an item that only one side has, and otherwise NULL. */
const char *change_presence(const Change *change);

/* Returns the change of the item with that name, or NULL. */
const Change *change_named(const Changes *changes, const char *name);

/*
 * Returns the part of a difference in run time that needs an explanation. If both sides have fewer
 * cores than workers, more work also means more waiting for a core. That part of the difference
 * follows from the change in work, and is left out.
 */
double changes_to_explain(const Changes *causes, double before, double after);

typedef LIST(const Change *) MainChanges;

/*
 * Returns the few functions and calls that make up most of a difference. `changes` is an array with
 * one entry for each ItemKind. A change that failed its test is named only if the difference is
 * proven and no other change explains it.
 */
MainChanges changes_behind(Pool *pool, const Changes *changes, double difference, bool is_proven);

/*
 * If the main changes add up to far more than the difference, this returns the opposite change that
 * cancels most of the surplus. Otherwise it returns NULL. Inlining gives such a pair: the caller
 * gains the time that the callee loses.
 */
const Change *changes_offset(const Changes *changes, MainChanges main_changes, double difference);

#endif
