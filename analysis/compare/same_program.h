/* Decides from their code whether two programs with different names are the same program. */
#ifndef ANALYSIS_COMPARE_SAME_PROGRAM_H
#define ANALYSIS_COMPARE_SAME_PROGRAM_H

#include "analysis/run.h"

typedef enum { PROGRAMS_UNKNOWN, PROGRAMS_SAME, PROGRAMS_DIFFERENT } ProgramMatch;

/*
 * Two runs are of the same program if they share one of its own functions. Where a run names no
 * such function, they must share most of their MPI calls.
 */
ProgramMatch same_program_by_code(Pool *pool, Run *a, Run *b);

#endif
