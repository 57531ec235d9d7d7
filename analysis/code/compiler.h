/* Interprets a recorded compiler command line, and suggests the flags that would suit it. */
#ifndef ANALYSIS_CODE_COMPILER_H
#define ANALYSIS_CODE_COMPILER_H

#include "analysis/run.h"

/* The text in it lasts as long as the run. */
typedef struct {
    bool has_flags;      /* If this is false, the next six fields mean nothing. */
    bool is_optimised;   /* at -O2 or higher */
    bool is_unoptimised; /* at -O0 */
    bool has_level, has_target;
    const char *level;     /* the last -O flag, or the compiler's default */
    const char *vectorise; /* the flag that is needed to vectorise most loops, or NULL if none is */

    const char *target; /* the flag that targets the processor on which the compiler runs */
    const char *report; /* the flag that reports why a loop was not vectorised; may be NULL */
    const char *wide;   /* the flag for the widest vectors; may be NULL */
} Compiler;

/* `line` may be NULL. */
Compiler compiler_of(Run *run, const char *line);

#endif
