/*
 * Compares sides, which are sets of runs, with the first of them. The run is the unit of evidence:
 * the runs of a side are repetitions, and its samples, ranks and threads are not.
 */
#ifndef ANALYSIS_COMPARE_COMPARISON_H
#define ANALYSIS_COMPARE_COMPARISON_H

#include "analysis/compare/changes.h"
#include "analysis/compare/library_change.h"
#include "analysis/compare/scaling.h"
#include "analysis/compare/setup.h"
#include "analysis/history/gate.h"
#include "analysis/message.h"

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

    /* How many runs each side needs to prove the change seen, and a change of the tolerance. */
    double runs_to_confirm, runs_needed;
    double assumed_variation; /* the run-to-run variation behind those two counts */

    Runs ordinary; /* the runs behind `changes`: all, except those beyond a gate's limit */
    Changes changes[ITEM_KIND_COUNT];
    double to_explain, followed; /* the difference in two parts; see changes_to_explain() */
    MainChanges main_changes;
    const Change *offset;     /* see changes_offset() */
    LibraryChanges libraries; /* between the typical runs */
} ComparedSide;

typedef LIST(ComparedSide) ComparedSides;

typedef struct {
    const char *rule;
    Message text;
} ComparisonCaveat;

typedef struct {
    CompareOptions options;
    ComparedSides sides;

    /* If this has a key, it says why the sides cannot be compared, and they have no figures. */
    Message refusal;
    bool has_incomplete_run; /* that is the reason for the refusal */

    SetupDifferences setup;
    bool is_confounded;
    LIST(ComparisonCaveat) caveats;
    const Scaling *scaling; /* NULL unless the sides differ in size */
    const Gate *gate;       /* NULL unless the base is a history */
} Comparison;

/* Takes two sides or more, each with at least one run. The result belongs to the pool. */
Comparison *comparison_of(Pool *pool, ComparedSides sides, const CompareOptions *options);

/* The same with each run a side. */
Comparison *comparison_of_runs(Pool *pool, Runs runs, const CompareOptions *options);

/* The same with the gate's verdict on a side, where `history` is the base, oldest first. */
Comparison *comparison_with_history(Pool *pool, ComparedSide history, ComparedSide latest,
                                    const CompareOptions *options);

/* Says why a side's runs are not repetitions, or lack a time. It has no key if they are sound. */
Message side_refusal(const ComparedSide *side, bool needs_time);

/* Works out the changes and main changes of a side whose `ordinary` and `test` are set. */
void side_explain(Pool *pool, Runs base, ComparedSide *side, double tolerance);

/* The runs within a factor of `limit` of the median time, or all runs if that leaves none. */
Runs ordinary_runs(Pool *pool, Runs runs, double limit);

/* The time of each run. */
Numbers times_of(Pool *pool, Runs runs);

#endif
