/*
 * Reduces the names of functions and loops to a form that stays the same in another build. The pool
 * owns the results.
 */
#ifndef ANALYSIS_CODE_IDENTITY_H
#define ANALYSIS_CODE_IDENTITY_H

#include <stdbool.h>

#include "base/pool.h"

/*
 * Returns the name that the programmer wrote. It drops the suffixes of clones and outlined regions,
 * symbol versions, Fortran's underscore, and a C++ argument list, which only some tools print.
 */
const char *function_identity(Pool *pool, const char *name);

/* Where in the user's source a symbol comes from. */
typedef struct {
    const char *name;
    bool is_parallel_region; /* The symbol is the body of an OpenMP region in that function. */
} SourceFunction;

/*
 * The function from which a compiler made a symbol such as "solve._omp_fn.0" or "solve.isra.0". Any
 * other symbol is its own name, and so is one that does not say which function it came from.
 */
SourceFunction source_function(Pool *pool, const char *symbol);

/*
 * Like function_identity(), for a GPU kernel, whose template arguments each maker's tools spell in
 * their own way.
 */
const char *kernel_identity(Pool *pool, const char *name);

/*
 * Returns "solve.c:40" for "/src/solve.c:40-52", because compilers agree on where a loop starts.
 * Returns NULL if the location has no line.
 */
const char *loop_identity(Pool *pool, const char *location);

#endif
