/*
 * Answers a CI job's questions: is the new side slower than a base or a history, and does it keep
 * to the limits that were set for it? Each answer is a criterion, and the worst one is the result.
 */
#ifndef ANALYSIS_HISTORY_CI_CHECK_H
#define ANALYSIS_HISTORY_CI_CHECK_H

#include "analysis/compare/comparison.h"
#include "analysis/findings/findings.h"
#include "base/error.h"

/* A limit on a metric, as given to --require. */
typedef struct {
    const char *text; /* such as "load_balance>=0.8" */
    const Column *column;
    bool may_be_below, may_equal;
    double limit;
} Requirement;

typedef LIST(Requirement) Requirements;

bool requirement_parse(Pool *pool, const char *text, Requirement *requirement, Error *error);

/* The results are listed from the best to the worst. */
typedef enum {
    RESULT_PASSED,
    RESULT_UNDECIDED, /* More runs, or less noise, would decide it. */
    RESULT_UNMET,
    RESULT_SLOWER,
    RESULT_INVALID, /* A run is incomplete, or the check is set up so that it can never decide. */
} Result;

const char *result_name(Result result);

typedef struct {
    const char *name;
    Result result;
    double value; /* a ratio of times, or the value of a metric; may be MISSING */
    Message text;
    const ComparedSide *explained; /* the side whose main changes explain the time; or NULL */
    const Finding *cause;          /* the finding that explains an unmet requirement; or NULL */
} Criterion;

/* Set `pool` and `latest`, then call the functions below. All memory belongs to `pool`. */
typedef struct {
    Pool *pool;
    ComparedSide latest;
    const Comparison *comparison; /* NULL unless times were compared */
    LIST(Criterion) criteria;
    Result result;
} CiCheck;

/* Removes the runs of earlier nights from `latest`, and returns how many there were. */
size_t check_drop_old_runs(CiCheck *check, struct Store *store);

/* Adds an invalid criterion and returns false if one of the runs is incomplete. */
bool check_complete(CiCheck *check, Runs runs);

/*
 * Compares `latest` with the base. If they cannot be compared, this adds no criterion, and the
 * comparison holds the refusal.
 */
void check_against_base(CiCheck *check, ComparedSide base, const CompareOptions *options);

/* The stored runs that a check may use. */
typedef struct {
    struct Store *store;
    Serials selected; /* the candidates for the history, oldest first */
    size_t total;     /* how many runs the store holds */
    Runs baseline;    /* fixed runs against which to test for drift; may be empty */
} StoredRuns;

/* Applies the history gate. history.h says which of the selected runs it uses. */
void check_against_history(CiCheck *check, const StoredRuns *stored, const CompareOptions *options);

/* Tests the median over the runs of `latest`. The limit is not met if any run lacks the metric. */
void check_requirement(CiCheck *check, const Requirement *requirement);

#endif
