/*
 * Implements --redact. A run is copied into another store, and every piece of text is rewritten on
 * the way according to store/redact/rules.c. Text that has no rule is hidden. So nothing that is
 * made from the copy can show private text. docs/sharing.md says what counts as private.
 */
#ifndef STORE_REDACT_REDACT_H
#define STORE_REDACT_REDACT_H

#include "store/runs.h"

/*
 * A Redactor remembers its stand-ins, so that a name gets the same one in all runs. The pool that
 * it was created in owns it.
 */
typedef struct Redactor Redactor;

Redactor *redactor_new(Pool *pool);

/*
 * Copies the run to `to` with its text redacted, and returns the serial of the copy, which keeps
 * the run's id. `without` is as for copier_new(). A failure is recorded in the store where it
 * happened.
 */
int64_t redact_run(Redactor *redactor, Store *from, int64_t run, Store *to, const char *without);

#endif
