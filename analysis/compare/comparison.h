/*
 * Sets of runs held against the first of them. The run is the unit of evidence: the runs of a side
 * are repetitions, and its samples, ranks and threads are not.
 */
#ifndef ANALYSIS_COMPARE_COMPARISON_H
#define ANALYSIS_COMPARE_COMPARISON_H

#include "analysis/compare/changes.h"
#include "analysis/compare/scaling.h"
#include "analysis/compare/setup.h"
#include "analysis/history/gate.h"
#include "analysis/phrase.h"

typedef struct {
    double tolerance; /* a fraction: smaller changes do not matter */
    Strings varying;  /* what was meant to differ */
    ScalingKind scaling;
    bool expects_sizes; /* even where the scaling is a guess, a change of size confounds nothing */
} CompareOptions;

/* The caller gives the label and the runs, and comparison_of() works out the rest. */
typedef struct {
    const char *label;
    Runs runs;
    Run *typical;   /* the one with the median time */
    double seconds; /* the geometric mean; of a history, the median */
    TimeTest test;  /* against the base */

    /* The runs a side that would show a change of the size seen, and one of the tolerance. */
    double runs_to_confirm, runs_needed;
    double assumed_variation; /* that those two rest on */

    Runs ordinary; /* those that the changes come from: all, but for a gate's stray ones */
    Changes changes[ITEM_KIND_COUNT];
    double to_explain, followed; /* the difference in two parts; see changes_to_explain() */
    MainChanges main_changes;
    const Change *offset; /* see changes_offset() */
} ComparedSide;

typedef LIST(ComparedSide) ComparedSides;

typedef struct {
    const char *rule;
    Phrase text;
} ComparisonCaveat;

typedef struct {
    CompareOptions options;
    ComparedSides sides;

    /* If this has a key, it says why the sides cannot be compared, and they have no figures. */
    Phrase refusal;

    SetupDifferences setup;
    bool is_confounded;
    LIST(ComparisonCaveat) caveats;
    const Scaling *scaling; /* NULL unless the sides differ in size */
    const Gate *gate;       /* NULL unless the base is a history */
} Comparison;

/* Of two sides or more, each with a run. The result is the pool's. */
Comparison *comparison_of(Pool *pool, ComparedSides sides, const CompareOptions *options);

/* The same with each run a side. */
Comparison *comparison_of_runs(Pool *pool, Runs runs, const CompareOptions *options);

/* The same with the gate's verdict on a side, where `history` is the base, oldest first. */
Comparison *comparison_with_history(Pool *pool, ComparedSide history, ComparedSide latest,
                                    const CompareOptions *options);

/* Why the runs of a side are no repetitions, or lack the time that is needed; else no key. */
Phrase side_refusal(const ComparedSide *side, bool needs_time);

/* Works out the changes and culprits of a side whose `ordinary` and `test` are set. */
void side_explain(Pool *pool, Runs base, ComparedSide *side, double tolerance);

/* Those within a factor of `limit` of their median time; all, if that leaves none. */
Runs ordinary_runs(Pool *pool, Runs runs, double limit);

/* The time of each run. */
Numbers times_of(Pool *pool, Runs runs);

#endif
