/*
 * Compares several sides with the first one, which is called the base. A side is a set of runs. The
 * statistics treat the runs of a side as repetitions, but never the samples, ranks or threads
 * inside a run.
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
    double tolerance; /* A change of less than this fraction does not matter. */
    Strings varying;  /* the settings that the user meant to differ */
    ScalingKind scaling;

    /*
     * The sides are meant to differ in size, so that is no reason to doubt the comparison. This
     * holds even if the kind of scaling is only guessed.
     */
    bool expects_sizes;

    bool is_one_job; /* The sides look like the ranks of one job rather than separate runs. */
} CompareOptions;

/* The caller gives the label and the runs, and comparison_of() works out the rest. */
typedef struct {
    const char *label;
    Runs runs;
    Run *typical;   /* the run with the median time */
    double seconds; /* the geometric mean of the run times, or the median for a history */
    TimeTest test;  /* the test against the base */

    /*
     * How many runs each side would need to prove the change that was seen, and how many to prove a
     * change as large as the tolerance.
     */
    double runs_to_confirm, runs_needed;
    double assumed_variation; /* the run-to-run variation that those two counts assume */

    /*
     * The runs from which `changes` are computed. These are all runs, except that the history gate
     * leaves out its outliers.
     */
    Runs ordinary;

    Changes changes[ITEM_KIND_COUNT];

    /* The difference in time is the sum of these two; see changes_to_explain(). */
    double to_explain, followed;

    MainChanges main_changes;
    const Change *offset;     /* see changes_offset() */
    LibraryChanges libraries; /* the libraries that differ between the typical runs */
} ComparedSide;

typedef LIST(ComparedSide) ComparedSides;

typedef struct {
    const char *rule;
    Message text;
} ComparisonCaveat;

typedef struct {
    CompareOptions options;
    ComparedSides sides;

    /*
     * If this has a key, it says why the sides cannot be compared, and the sides have no figures.
     */
    Message refusal;
    bool has_incomplete_run; /* An incomplete run is the reason for the refusal. */

    SetupDifferences setup;
    bool is_confounded;
    LIST(ComparisonCaveat) caveats;
    const Scaling *scaling; /* NULL unless the sides differ in size */
    const Gate *gate;       /* NULL unless the base is a history */
} Comparison;

/* Compares two sides or more, each of which has at least one run. The pool owns the result. */
Comparison *comparison_of(Pool *pool, ComparedSides sides, const CompareOptions *options);

/* Compares single runs, each of which becomes a side. */
Comparison *comparison_of_runs(Pool *pool, Runs runs, const CompareOptions *options);

/* Compares a side with its history by the history gate. The runs of `history` come oldest first. */
Comparison *comparison_with_history(Pool *pool, ComparedSide history, ComparedSide latest,
                                    const CompareOptions *options);

/*
 * Says why a side's runs are not repetitions of each other, or that one of them has no run time.
 * The message has no key if nothing is wrong.
 */
Message side_refusal(const ComparedSide *side, bool needs_time);

/* Works out the changes and the main changes of a side. Its `ordinary` and `test` must be set. */
void side_explain(Pool *pool, Runs base, ComparedSide *side, double tolerance);

/* Returns the runs within a factor of `limit` of the median time, or all runs if there are none. */
Runs ordinary_runs(Pool *pool, Runs runs, double limit);

/* Returns the time of each run. */
Numbers times_of(Pool *pool, Runs runs);

#endif
