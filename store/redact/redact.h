/*
 * The one place where --redact happens: a run is copied into another store, and every piece of text
 * is rewritten on the way as store/redact/rules.c says. Text that has no rule is hidden. Whatever
 * is made from the copy can thus show nothing private (docs/sharing.md has what that means).
 */
#ifndef STORE_REDACT_REDACT_H
#define STORE_REDACT_REDACT_H

#include "store/runs.h"

/* Remembers its stand-ins, so that one name has one in all runs. It lives in its pool. */
typedef struct Redactor Redactor;

Redactor *redactor_new(Pool *pool);

/*
 * Gives the serial of the copy, which keeps the run's id. `without` is as for copier_new().
 * A failure sticks in the store where it happened.
 */
int64_t redact_run(Redactor *redactor, Store *from, int64_t run, Store *to, const char *without);

#endif
