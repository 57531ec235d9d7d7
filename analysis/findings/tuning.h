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

/* It lives in its pool. */
typedef struct Tuning {
    Pool *pool;
    LIST(Threshold) thresholds;
    Strings ignored; /* rules */
    double cores;    /* that the job was given, if the user says so; else MISSING */

    /* What one node can reach, in GFLOP/s and GB/s, if the user says so; else MISSING. */
    double peak_gflops, peak_bandwidth;
} Tuning;

/* The usual thresholds, and no rule ignored. */
Tuning *tuning_new(Pool *pool);

/* The tuning that was set for the run, or the default one. */
const Tuning *run_tuning(Run *run);

/* These refuse a key or a rule that does not exist. */
bool tuning_read(Tuning *tuning, const char *path, Error *error);
bool tuning_ignore(Tuning *tuning, const char *rule, Error *error);

/* The threshold must exist. */
double tuning_threshold(const Tuning *tuning, const char *key);
bool tuning_ignores(const Tuning *tuning, const char *rule);

/* The thresholds that differ from the usual, as "key = value, ..."; "" if none does. */
const char *tuning_changes(const Tuning *tuning, Pool *pool);

#endif
