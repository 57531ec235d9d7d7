/*
 * Decides which functions and loops of different runs are the same code. Both `compare` and the
 * side-by-side pages use this module, so they agree.
 *
 * A compiler may make several copies of one function or loop. The copies share a source name, under
 * which `compare` adds them up. A table that keeps a row for each copy matches rows by their key
 * instead. Results are valid as long as the pool and the runs are.
 */
#ifndef ANALYSIS_COMPARE_CODE_MATCH_H
#define ANALYSIS_COMPARE_CODE_MATCH_H

#include "analysis/code/loops.h"

/*
 * Returns "solve" for "solve._omp_fn.0". Code without a symbol is named after its library, as in
 * "[libm.so.6]".
 */
const char *function_source_name(Pool *pool, const Function *function);

/* Like function_source_name(), but it keeps apart unnamed code that a tool lists by address. */
const char *frame_key(Pool *pool, const Function *function);

/*
 * Returns the file and line where the loop starts, such as "solve.c:40", or NULL if they are
 * unknown.
 */
const char *loop_source_name(Pool *pool, const Loop *loop);

/*
 * Returns the loop of another build that comes from the same lines, or NULL. Builds differ in which
 * of a loop's lines have instructions, so the ranges need only overlap.
 */
const Loop *loop_counterpart(const Loops *others, const Loop *loop);

/*
 * Returns the name under which a loop is compared. A loop that was read from the executable takes
 * the source name of its counterpart in the first run, whose loops are `first`. Any other loop, and
 * one without a counterpart, keeps its own source name.
 */
const char *loop_common_name(Pool *pool, const Loops *first, const Loop *loop);

typedef struct CodeMatch CodeMatch;

CodeMatch *code_match_of(Pool *pool, Runs runs);

/*
 * These return a key that is the same for the same code in each run. A compiler's copy of a
 * function or loop gets a key of its own if every run has a copy of that name. Its other copies
 * share one key, and the caller matches them in order, the hottest first.
 */
const char *function_key(Pool *pool, const CodeMatch *match, const Function *function);
const char *loop_key(Pool *pool, const CodeMatch *match, const Loop *loop);

#endif
