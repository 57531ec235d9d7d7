/*
 * Finds the passwords, tokens and logins in a command line, or in any text that may quote one.
 *
 * A secret is recognised in four ways: by the name of its option or variable, by its position in a
 * URL, by the program whose short option it follows, or by its own spelling. docs/sharing.md has
 * examples. All other text is left unchanged, because users need the arguments to tell runs apart.
 */
#ifndef BASE_SECRETS_H
#define BASE_SECRETS_H

#include "base/pool.h"

/*
 * Returns a copy of the text with "***" in place of each secret. If the text has no secret or is
 * NULL, the same pointer is returned. Applying the function to its own result changes nothing.
 */
const char *without_secrets(Pool *pool, const char *text);

#endif
