/*
 * What a site or a user may change about the rules. The built-in thresholds are in
 * analysis/findings/thresholds.tsv, and a site's file has the same form: a key and a number on a
 * line.
 */
#ifndef ANALYSIS_FINDINGS_TUNING_H
#define ANALYSIS_FINDINGS_TUNING_H

#include "analysis/run.h"
#include "base/error.h"
#include "base/list.h"

typedef struct {
    const char *key; /* RULE.NAME */
    double value, usual;
} Threshold;

/* A tuning lives in its pool. */
typedef struct Tuning {
    Pool *pool;
    LIST(Threshold) thresholds;
    Strings ignored; /* the names of the rules that are turned off */
    double cores;    /* the number of cores that the user says the job was given, or MISSING */

    /* What the user says that one node can reach, in GFLOP/s and GB/s, or MISSING. */
    double peak_gflops, peak_bandwidth;
} Tuning;

/* Returns a tuning with the default thresholds, in which no rule is ignored. */
Tuning *tuning_new(Pool *pool);

/* The tuning that was set for the run, or the default one. */
const Tuning *run_tuning(Run *run);

/* These fail for a threshold or a rule that does not exist. */
bool tuning_read(Tuning *tuning, const char *path, Error *error);
bool tuning_ignore(Tuning *tuning, const char *rule, Error *error);

/* Returns the value of a threshold, which must exist. */
double tuning_threshold(const Tuning *tuning, const char *key);
bool tuning_ignores(const Tuning *tuning, const char *rule);

/*
 * Lists the thresholds that differ from their defaults, as "key = value, ...". It is "" if none
 * does.
 */
const char *tuning_changes(const Tuning *tuning, Pool *pool);

#endif
