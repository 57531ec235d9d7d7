/* Turns a linker symbol into the name that the function has in its source. */
#ifndef STORE_WRITE_SAMPLES_SYMBOL_H
#define STORE_WRITE_SAMPLES_SYMBOL_H

#include "base/pool.h"

/*
 * Demangles the names of C++ (if configure found the C++ runtime), Fortran modules and Java, and
 * drops symbol versions and glibc's internal prefix. It may return `symbol` itself.
 */
const char *readable_name(Pool *pool, const char *symbol);

#endif
