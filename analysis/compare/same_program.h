/* Programs of different names may be one, renamed: their functions or MPI calls tell. */
#ifndef ANALYSIS_COMPARE_SAME_PROGRAM_H
#define ANALYSIS_COMPARE_SAME_PROGRAM_H

#include "analysis/run.h"

typedef enum { PROGRAMS_UNKNOWN, PROGRAMS_SAME, PROGRAMS_DIFFERENT } ProgramMatch;

/* Related if they share a function of their own; without such functions, most of their calls. */
ProgramMatch same_program_by_code(Pool *pool, Run *a, Run *b);

#endif
