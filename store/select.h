/*
 * Selectors name stored runs: "@" and terms joined by commas. A term is KEY=VALUE, a run's id (or
 * at least its first four digits), "latest" or "latest~N".
 */
#ifndef STORE_SELECT_H
#define STORE_SELECT_H

#include "store/runs.h"

/* Appends the runs that match, by start time and then by ingest. Matching none is no error. */
bool select_runs(Store *store, Pool *pool, const char *selector, Serials *runs, Error *error);

/* Appends every run, in the same order. */
void select_all(Store *store, Pool *pool, Serials *runs);

/* Whether a selector's key means something other than a tag. */
bool select_reserves(const char *key);

#endif
