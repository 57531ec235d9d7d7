/* What a recorded compiler line says, and the flags that would suit it. */
#ifndef ANALYSIS_CODE_COMPILER_H
#define ANALYSIS_CODE_COMPILER_H

#include "analysis/run.h"

/* Its text lasts as long as the run. */
typedef struct {
    bool has_flags;      /* if not, nothing is known of the next six */
    bool is_optimised;   /* at -O2 or higher */
    bool is_unoptimised; /* at -O0 */
    bool has_level, has_target;
    const char *level;     /* the last -O flag, or the compiler's default */
    const char *vectorise; /* the flag that it lacks to vectorise most loops; or NULL */

    const char *target; /* the flag for the processor that it is run on */
    const char *report; /* the flag that tells why a loop was not vectorised; may be NULL */
    const char *wide;   /* the flag for the widest vectors; may be NULL */
} Compiler;

/* `line` may be NULL. */
Compiler compiler_of(Run *run, const char *line);

#endif
