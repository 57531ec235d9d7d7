/* Caveats about a tool that instruments functions: it measured too many of them, or too few. */
#include "analysis/code/tiny_functions.h"
#include "analysis/findings/rules/rule.h"
#include "analysis/run_store.h"

static const char *name_at(TinyFunctions tiny, size_t place)
{
    return place < tiny.all.count ? tiny.all.items[place].function->name : NULL;
}

/* A tool that times a call reads the clock twice, which costs more than only counting the call. */
static void distortion(RuleContext *context)
{
    enum { NAMED = 3 };
    Run *run = context->run;
    EACH (source, run->sources) {
        TinyFunctions tiny = tiny_functions_in(run, source);
        bool is_timed = source_flag(run, source, MEASURE_TIMES_ARE_MEASURED);
        double cost = tiny.visits * threshold(context, is_timed ? "timed_visit" : "counted_visit");
        /* The samples of a tool that counts calls leave out the time that the counting takes. */
        double share = fmin(ratio(cost, tiny.whole_seconds + (is_timed ? 0 : cost)), 1);
        if (!tiny.all.count || !(share > threshold(context, "share")))
            continue;
        double more = tiny.all.count > NAMED ? (double)(tiny.all.count - NAMED) : MISSING;
        context->source = source;
        check_fire(
            context,
            (Finding){.variant = is_timed ? NULL : "counted",
                      .seconds = MISSING,
                      .evidence = {COUNT_ARG("count", tiny.all.count),
                                   COUNT_ARG("visits", tiny.visits), SHARE_ARG("overhead", share),
                                   CODE_ARG("first", name_at(tiny, 0)),
                                   CODE_ARG("second", name_at(tiny, 1)),
                                   CODE_ARG("third", name_at(tiny, 2)), COUNT_ARG("more", more)}});
    }
}

/*
 * Warns if much of the time is in the program as a whole, and in none of its instrumented
 * functions.
 */
static void uninstrumented(RuleContext *context)
{
    EACH (source, context->run->sources) {
        double percent = 0;
        EACH (function, functions_in(context->run, source)->all)
            if (function->type == CODE_TYPE_PROGRAM)
                percent += known_or(function->self_percent, 0);
        context->source = source;
        if (percent > 100 * threshold(context, "share"))
            check_fire(context, (Finding){.seconds = MISSING,
                                          .evidence = {SHARE_ARG("outside", percent / 100)}});
    }
}

/*
 * The times in MPI and OpenMP are still measured, so the caveat can hide a finding but not change
 * one.
 */
static bool could_hide_one(const RuleContext *context, const Finding *finding)
{
    (void)context;
    return !finding;
}

static void executable_only(RuleContext *context)
{
    EACH (source, context->run->sources) {
        context->source = source;
        if (source_flag(context->run, source, MEASURE_SEES_ONLY_EXECUTABLE))
            check_fire(context, (Finding){.seconds = MISSING});
    }
}

const Rule instrumentation_rules[] = {
    {.name = "distortion", .check = distortion, .is_caveat = true},
    {.name = "uninstrumented",
     .check = uninstrumented,
     .is_caveat = true,
     .could_change = could_hide_one},
    {.name = "executable-only", .check = executable_only, .is_caveat = true},
    {NULL},
};
