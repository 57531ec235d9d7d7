/* C++ templates that differ only deep inside their brackets look alike once they are shortened. */
#ifndef RENDER_DISAMBIGUATE_H
#define RENDER_DISAMBIGUATE_H

#include "base/list.h"

/*
 * For each of the `full` names that is `shown` as another is, the word in it that fewest of those
 * others have: "MulFunctor", or "MulFunctor, 128". NULL for the rest. The result is the pool's.
 */
const char **telling_words(Pool *pool, const char *const *full, const char *const *shown,
                           size_t count);

#endif
