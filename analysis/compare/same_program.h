/* Programs of different names may be one, renamed: their functions or MPI calls tell. */
#ifndef ANALYSIS_COMPARE_SAME_PROGRAM_H
#define ANALYSIS_COMPARE_SAME_PROGRAM_H

#include "analysis/run.h"

typedef enum { KIN_UNKNOWN, KIN_RELATED, KIN_STRANGERS } Kinship;

/* Related if they share a function of their own; without such functions, most of their calls. */
Kinship kinship_by_code(Pool *pool, Run *a, Run *b);

#endif
