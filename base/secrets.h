/*
 * Finds the passwords, tokens and logins in a command line, or in any text that may quote one.
 *
 * A secret is known by the option or variable that it is the value of, by its place in an address,
 * by the program whose short option it follows, or by its own shape. docs/sharing.md has examples.
 * Everything else is left exactly as it is, because arguments tell runs apart.
 */
#ifndef BASE_SECRETS_H
#define BASE_SECRETS_H

#include "base/pool.h"

/*
 * The text with "***" in the place of each secret, allocated in the pool. A text without any, and
 * NULL, come back as the same pointer. Applying this to its own result changes nothing.
 */
const char *without_secrets(Pool *pool, const char *text);

#endif
