/* Replaces private text with stand-ins such as user1 and dir3, numbered in order of appearance. */
#ifndef STORE_REDACT_MASK_H
#define STORE_REDACT_MASK_H

#include "base/text.h"
#include "store/redact/rules.h"

/* The pool that a Mask was created in owns it. */
typedef struct Mask Mask;

Mask *mask_new(Pool *pool);

/*
 * Registers the name of a user, group, account, job, host or input, so that it is also replaced
 * where it occurs inside other text.
 */
void mask_learn(Mask *mask, Treatment treatment, const char *name);

/* Registers a name that is replaced like a directory where it occurs inside other text. */
void mask_learn_folder(Mask *mask, const char *name);

/* Registers a program's name, so that a command keeps it even when it follows a launcher. */
void mask_learn_program(Mask *mask, const char *name);

/*
 * Appends the text, redacted as the treatment says. The caller must first resolve REDACT_PROPERTY
 * to one of the other treatments.
 */
void mask_apply(Mask *mask, Treatment treatment, const char *text, Text *out);

#endif
