/* Rewrites text with stand-ins such as user1 and dir3, numbered in the order first met. */
#ifndef STORE_REDACT_MASK_H
#define STORE_REDACT_MASK_H

#include "base/text.h"
#include "store/redact/rules.h"

/* Lives in its pool. */
typedef struct Mask Mask;

Mask *mask_new(Pool *pool);

/* From now on, a user, group, account, job, host or input is also replaced inside other text. */
void mask_learn(Mask *mask, Treatment treatment, const char *name);

/* From now on, this is replaced inside other text as a directory is. */
void mask_learn_folder(Mask *mask, const char *name);

/* From now on, a command keeps this name where it follows a launcher. */
void mask_learn_program(Mask *mask, const char *name);

/* Appends the text as treated. REDACT_PROPERTY must have been settled. */
void mask_apply(Mask *mask, Treatment treatment, const char *text, Text *out);

#endif
