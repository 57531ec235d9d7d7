/*
 * Selectors name stored runs: "@" and terms joined by commas. A term is KEY=VALUE, a run's id (or
 * at least its first four digits), "latest" or "latest~N".
 */
#ifndef STORE_SELECT_H
#define STORE_SELECT_H

#include "store/runs.h"

/*
 * Appends the runs that match, ordered by start time and then by order of ingest. It is not an
 * error if none matches.
 */
bool select_runs(Store *store, Pool *pool, const char *selector, Serials *runs, Error *error);

/* Appends every run, in the same order. */
void select_all(Store *store, Pool *pool, Serials *runs);

/* Whether selectors give this key a built-in meaning, so that a tag cannot use it. */
bool select_reserves(const char *key);

#endif
