/* What a CI job asks: is the new side slower, and does it keep to the limits set for it? */
#ifndef ANALYSIS_HISTORY_CI_CHECK_H
#define ANALYSIS_HISTORY_CI_CHECK_H

#include "analysis/compare/comparison.h"
#include "analysis/findings/findings.h"
#include "base/error.h"

typedef struct {
    const char *text; /* as in "load_balance>=0.8" */
    const Column *column;
    bool may_be_below, may_equal;
    double limit;
} Requirement;

typedef LIST(Requirement) Requirements;

bool requirement_parse(Pool *pool, const char *text, Requirement *requirement, Error *error);

/* From the best to the worst. A check ends as the worst of its trials. */
typedef enum { RESULT_PASSED, RESULT_UNDECIDED, RESULT_UNMET, RESULT_SLOWER } Result;

const char *result_name(Result result);

typedef struct {
    const char *name;
    Result result;
    double value; /* a ratio of times, or the metric; may be MISSING */
    Phrase text;
    const ComparedSide *explained; /* whose culprits are behind a change in time; or NULL */
    const Finding *cause;          /* what is behind a requirement that is not met; or NULL */
} Criterion;

/* Start it with the side to check, and add trials. Its memory is that of `pool`. */
typedef struct {
    Pool *pool;
    ComparedSide latest;
    const Comparison *comparison; /* NULL without a base or any history */
    LIST(Criterion) criteria;
    Result result;
} CiCheck;

/* If the comparison is a refusal, there is no trial. */
void check_against_base(CiCheck *check, ComparedSide base, const CompareOptions *options);

/*
 * Holds the side against the last comparable of `stored`, which is oldest first; if it is among
 * them itself, against those before it. With a `baseline`, also tests for slow drift from that.
 */
void check_against_history(CiCheck *check, Store *store, Serials stored, Runs baseline,
                           const CompareOptions *options);

/* Of several runs the median counts. A metric that was not measured does not meet its limit. */
void check_requirement(CiCheck *check, const Requirement *requirement);

#endif
