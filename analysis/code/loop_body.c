#include "analysis/code/loop_body.h"

#include "analysis/code/functions.h"
#include "analysis/run_store.h"

typedef struct {
    Interner loops;
    LIST(LoopBody) all; /* indexed by the numbers of `loops` */
} Bodies;

static const void *load_bodies(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    Bodies *bodies = NEW(run->pool, Bodies);
    bodies->loops.pool = run->pool;
    EACH_ROW (row, run->store,
              "SELECT loop, is_vectorised, has_recurrence, keeps_registers, callee, copies, "
              "vector_copies,"
              " vector_bits, operations, divisions, gathers, loads, stride_bytes, far_streams,"
              " far_streams_if_swapped FROM loop_body WHERE source = ?",
              VALUES(NUMBER(((const Source *)source)->id))) {
        int64_t loop = query_id(&row, 0);
        LoopBody body = {.is_vectorised = query_number(&row, 1) > 0,
                         .has_recurrence = query_number(&row, 2) > 0,
                         .is_independent = query_number(&row, 2) == 0,
                         .is_unoptimised = query_number(&row, 3) == 0,
                         .is_optimised = query_number(&row, 3) > 0};
        query_read(&row, 4, run->pool, TEXTS(&body.callee),
                   NUMBERS(&body.copies, &body.vector_copies, &body.vector_bits, &body.operations,
                           &body.divisions, &body.gathers, &body.loads, &body.stride_bytes,
                           &body.far_streams, &body.far_streams_if_swapped));
        if (intern_is_new(&bodies->loops, KEY(loop)))
            PUSH(run->pool, bodies->all, body);
    }
    return bodies;
}

const LoopBody *loop_body_in(Run *run, const Source *source, int64_t loop)
{
    const Bodies *bodies = run_memo(run, load_bodies, source, 0);
    size_t number = intern_find(&bodies->loops, KEY(loop));
    return number < bodies->all.count ? &bodies->all.items[number] : NULL;
}

/*
 * A line or instruction gets its share of the loop's samples as its share of the loop's time, in
 * the thread that spent most there.
 */
#define TIMES_OF(table)                                                                 \
    "percent * coalesce(max_seconds, self_seconds) / self_percent, percent FROM " table \
    " AS t JOIN loop AS l ON l.source = ?1 AND l.id = t.loop"                           \
    " WHERE t.source = ?1 AND ?2 IN (0, t.loop)"

#define SECONDS_HELP \
    "By its share of the loop's samples, in the thread that spent most in the loop."

static const Column line_columns[] = {
    {"id", "Loop", UNIT_ID},
    {"line", "Line", UNIT_ID},
    {"text", "Source", UNIT_TEXT},
    {"seconds", "Time", UNIT_SECONDS, SECONDS_HELP},
    {"percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP},
    {NULL},
};

const TableSpec loop_lines_table = {
    .name = "loop_lines",
    .help = "the source lines of the hottest loops, with --source",
    .columns = line_columns,
    .needs = "loop_line",
    .sql = "SELECT number, line, text, " TIMES_OF("loop_line") " ORDER BY t.loop, line",
    .is_large = true,
};

static const Column instruction_columns[] = {
    {"id", "Loop", UNIT_ID},
    {"address", "Address", UNIT_CODE},
    {"line", "Line", UNIT_ID},
    {"text", "Instruction", UNIT_TEXT},
    {"seconds", "Time", UNIT_SECONDS, SECONDS_HELP},
    {"percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP},
    {NULL},
};

const TableSpec loop_instructions_table = {
    .name = "loop_instructions",
    .help = "the instructions of the hottest loops, with --source",
    .columns = instruction_columns,
    .needs = "loop_instruction",
    .sql = "SELECT number, PRINTF('%x', address), line, text, " TIMES_OF(
        "loop_instruction") " ORDER BY t.loop, address",
    .is_large = true,
};
