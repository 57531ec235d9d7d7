/* What a loop's instructions show, if hpcbrief has read them from the executable. */
#ifndef ANALYSIS_CODE_LOOP_BODY_H
#define ANALYSIS_CODE_LOOP_BODY_H

#include "analysis/table.h"

/* The table loop_body (store/schema/42-loops.sql) describes the fields. A figure may be missing. */
typedef struct {
    const char *callee;
    double copies, vector_copies, vector_bits, operations, divisions, gathers;
    double loads, stride_bytes, far_streams, far_streams_if_swapped;
    bool is_vectorised;

    /* These are false where they are not known. */
    bool has_recurrence, is_independent;
    bool is_unoptimised, is_optimised; /* judged by the loop's use of registers */
} LoopBody;

/* Returns the body of the loop with this id, or NULL. The run owns it. */
const LoopBody *loop_body_in(Run *run, const Source *source, int64_t loop);

/* These tables are empty without --source. The scope of each is a loop's id. */
extern const TableSpec loop_lines_table, loop_instructions_table;

#endif
