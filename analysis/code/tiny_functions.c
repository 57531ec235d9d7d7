#include "analysis/code/tiny_functions.h"

/* The limits at which TAU switches a timer off. */
#define LEAST_VISITS 1e5
#define LONGEST_VISIT 1e-5

static int by_falling_visits(const void *left, const void *right)
{
    const Function *a = ((const TinyFunction *)left)->function;
    const Function *b = ((const TinyFunction *)right)->function;
    return a->visits != b->visits ? COMPARE(b->visits, a->visits) : COMPARE(a->id, b->id);
}

TinyFunctions tiny_functions_in(Run *run, const Source *source)
{
    const Functions *functions = functions_in(run, source);
    const Stacks *stacks = functions->stacks;
    TinyFunctions tiny = {.whole_seconds =
                              stacks ? stacks->totals[0] * stacks->seconds_per_weight : MISSING};
    EACH (function, functions->all) {
        double percent = fmax(function->total_percent, function->self_percent);
        double each = ratio(percent / 100 * tiny.whole_seconds, function->visits);
        if (!(function->visits >= LEAST_VISITS && each < LONGEST_VISIT) ||
            function->type != CODE_TYPE_FUNCTION ||
            !activity_is(function->kind.activity, WORKING_ACTIVITIES))
            continue;
        PUSH(run->pool, tiny.all, (TinyFunction){.function = function, .visit_seconds = each});
        tiny.visits += function->visits;
    }
    SORT(tiny.all, by_falling_visits);
    return tiny;
}

static void fill(Table *table)
{
    TinyFunctions tiny = tiny_functions_in(table->run, table->source);
    EACH (each, tiny.all)
        table_add(table, VALUES(TEXT(each->function->name), TEXT(each->function->location),
                                NUMBER(each->function->visits), NUMBER(each->visit_seconds)));
}

const TableSpec tiny_functions_table = {
    .name = "tiny_functions",
    .help = "the functions whose calls are too many and too short to measure",
    .columns =
        (const Column[]){
            {"name", "Function", UNIT_CODE},
            {"source", "Source", UNIT_CODE},
            VISITS_COLUMN,
            {"visit_seconds", "Each", UNIT_DURATION,
             "The mean time of one call, with its callees."},
            {NULL},
        },
    .needs = "function WHERE visits > 0",
    .fill = fill,
};
