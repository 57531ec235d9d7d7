/*
 * Tells apart the names of C++ templates that differ only deep inside their brackets, and so look
 * alike once they are shortened.
 */
#ifndef RENDER_DISAMBIGUATE_H
#define RENDER_DISAMBIGUATE_H

#include "base/list.h"

/*
 * If several `full` names have the same `shown` form, this returns for each the word of its full
 * name that best tells it from the others, such as "MulFunctor" or "MulFunctor, 128". The other
 * names get NULL. The pool owns the result.
 */
const char **distinguishing_words(Pool *pool, const char *const *full, const char *const *shown,
                                  size_t count);

#endif
