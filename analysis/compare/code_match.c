#include "analysis/compare/code_match.h"

#include "analysis/code/identity.h"
#include "store/vocabulary.h"

/* Counts the runs that have each name. */
typedef struct {
    Interner names;

    /* For each name, the number of consecutive runs that have it, counted from the first run. */
    LIST(size_t) streaks;

    size_t runs; /* the number of runs that have any name */
} Census;

struct CodeMatch {
    Census functions, loops;
    const Loops *first_loops; /* The loops of the first run that has any. */
};

static void census_add(Census *census, const char *name)
{
    size_t number = intern(&census->names, span_of(name));
    if (number == census->streaks.count)
        PUSH(census->names.pool, census->streaks, 0);
    if (census->streaks.items[number] == census->runs)
        census->streaks.items[number]++;
}

static bool is_in_every_run(const Census *census, const char *name)
{
    size_t number = intern_find(&census->names, span_of(name));
    return number != NOT_FOUND && census->streaks.items[number] == census->runs;
}

const char *function_source_name(Pool *pool, const Function *function)
{
    if (function->is_named)
        return function_identity(pool, function->name);
    bool is_own = same(function->category, category_name(CATEGORY_BINARY));
    return is_own || !function->module ? "[unknown]" : pool_printf(pool, "[%s]", function->module);
}

const char *loop_source_name(Pool *pool, const Loop *loop)
{
    return loop_identity(pool, loop->location);
}

typedef struct {
    Span file;
    long first, last; /* Both are 0 if the loop has no source lines. */
} Lines;

static Lines lines_of(const Loop *loop)
{
    const char *colon = loop->location ? strrchr(loop->location, ':') : NULL;
    if (!colon)
        return (Lines){0};
    char *end = NULL;
    Lines lines = {.file = span_between(loop->location, colon),
                   .first = strtol(colon + 1, &end, 10)};
    lines.last = *end == '-' ? strtol(end + 1, NULL, 10) : lines.first;
    return lines;
}

/*
 * Returns the lines that two ranges have in common, as a share of the lines in either. Returns 0 if
 * they share less than half of the shorter range.
 */
static double likeness(Lines a, Lines b)
{
    if (a.first <= 0 || b.first <= 0 || !span_equals(a.file, b.file))
        return 0;
    double a_length = (double)a.last - (double)a.first + 1,
           b_length = (double)b.last - (double)b.first + 1;
    double common =
        fmin((double)a.last, (double)b.last) - fmax((double)a.first, (double)b.first) + 1;
    return 2 * common >= fmin(a_length, b_length) ? common / (a_length + b_length - common) : 0;
}

const Loop *loop_counterpart(const Loops *others, const Loop *loop)
{
    const Loop *best = NULL;
    double most = 0;
    Lines lines = lines_of(loop);
    EACH (other, others->all)
        if (other->is_innermost == loop->is_innermost && likeness(lines, lines_of(other)) > most) {
            most = likeness(lines, lines_of(other));
            best = other;
        }
    return best;
}

const char *loop_common_name(Pool *pool, const Loops *first, const Loop *loop)
{
    const Loop *counterpart = loop->body ? loop_counterpart(first, loop) : NULL;
    return loop_source_name(pool, counterpart ? counterpart : loop);
}

/*
 * A tool numbers the loops anew for each build, so this name is valid only among runs of one build.
 */
static const char *loop_build_name(Pool *pool, const Loop *loop)
{
    return pool_printf(pool, "%.0f\t%s\t%s", loop->number,
                       loop->function_name ? loop->function_name : "",
                       loop->location ? loop->location : "");
}

CodeMatch *code_match_of(Pool *pool, Runs runs)
{
    CodeMatch *match = NEW(pool, CodeMatch);
    match->functions.names.pool = match->loops.names.pool = pool;
    EACH (run, runs) {
        const Functions *functions = functions_of(*run);
        const Loops *loops = loops_of(*run);
        for (size_t i = 0; functions && i < functions->all.count; i++)
            census_add(&match->functions, functions->all.items[i].name);
        for (size_t i = 0; loops && i < loops->all.count; i++)
            census_add(&match->loops, loop_build_name(pool, &loops->all.items[i]));
        match->functions.runs += functions != NULL;
        match->loops.runs += loops != NULL;
        match->first_loops = match->first_loops ? match->first_loops : loops;
    }
    return match;
}

const char *frame_key(Pool *pool, const Function *function)
{
    const char *name = function_source_name(pool, function);
    /* Two addresses in one library are different code, but a file's name may differ by build. */
    bool is_address = !function->is_named && !span_starts(span_of(function->name), "[unknown]");
    return is_address ? pool_printf(pool, "%s\t%s", name, function->name) : name;
}

const char *function_key(Pool *pool, const CodeMatch *match, const Function *function)
{
    if (!function->is_named)
        return frame_key(pool, function);
    if (is_in_every_run(&match->functions, function->name))
        return function->name;
    return pool_printf(pool, "copy\t%s", function_source_name(pool, function));
}

const char *loop_key(Pool *pool, const CodeMatch *match, const Loop *loop)
{
    const char *build_name = loop_build_name(pool, loop);
    if (is_in_every_run(&match->loops, build_name))
        return build_name;
    const char *source_name = loop_common_name(pool, match->first_loops, loop);
    if (!source_name)
        return build_name;
    /* All the loops of a nest may start on one line, so the level is part of the key. */
    return pool_printf(pool, "%s %s", source_name, loop->is_innermost ? "inner" : "outer");
}
