/* Turns what a linker calls a function into what its author would. */
#ifndef STORE_WRITE_SAMPLES_SYMBOL_H
#define STORE_WRITE_SAMPLES_SYMBOL_H

#include "base/pool.h"

/*
 * Undoes the mangling of C++ (where configure found the C++ runtime), Fortran modules and Java, and
 * drops symbol versions and glibc's internal prefix. It may give `symbol` itself.
 */
const char *readable_name(Pool *pool, const char *symbol);

#endif
