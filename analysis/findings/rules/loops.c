/*
 * Rules about hot loops and the flags that they were built with. If a tool has modelled the loops,
 * these rules use its predicted speedups. If the loops' instructions were read instead, they use
 * loop_facts.h.
 */
#include "analysis/code/compiler.h"
#include "analysis/code/names.h"
#include "analysis/code/objects.h"
#include "analysis/findings/rules/loop_facts.h"
#include "analysis/findings/rules/unoptimised.h"

#define MOST_OF_THE_GAIN 0.8
#define LOOP_GAINS "vectorisation|narrow-vectors|loop-overhead"

static const Loops *check_loops(RuleContext *context)
{
    const Loops *loops = loops_of(context->run);
    if (!loops)
        return check_needs(context, "loops");
    if (!(loops->modelled_percent >= 100 * threshold(context, "loops.modelled")))
        return check_needs(context, "hot-loops");
    check_against_code(context, loops->source);
    return loops;
}

/* Returns the speedup that a rule is about, or MISSING if the rule does not apply to the loop. */
typedef double Speedup(const RuleContext *context, const Loop *loop);

typedef struct {
    const Loop *loop;
    double speedup, time;
} Gain;

static int by_falling_gain(const void *left, const void *right)
{
    const Gain *a = left, *b = right;
    return a->time != b->time ? COMPARE(b->time, a->time) : COMPARE(a->loop->id, b->loop->id);
}

static Finding describe(const RuleContext *context, const Gain *first, double sum, double needed)
{
    const Loop *loop = first->loop;
    Compiler compiler = compiler_of(context->run, loop->compiler);
    bool is_aimed = compiler.has_flags && compiler.has_target;
    return (Finding){.variant = compiler.has_flags && !compiler.is_optimised ? "unoptimised" : NULL,
                     .seconds = sum,
                     .at = {.function = loop->function, .loop = loop},
                     .evidence = {{"loop", UNIT_ID, NUMBER(loop->number)},
                                  SHARE_ARG("coverage", loop->self_percent / 100),
                                  SHARE_ARG("vectorised", loop->model.vector_percent / 100),
                                  SHARE_ARG("width", loop->model.width_percent / 100),
                                  {"speedup", UNIT_FACTOR, NUMBER(first->speedup)},
                                  COUNT_ARG("loops", needed > 1 ? needed : MISSING),
                                  CODE_ARG("target", is_aimed ? NULL : compiler.target),
                                  CODE_ARG("report", compiler.report),
                                  CODE_ARG("wide", compiler.wide),
                                  CODE_ARG("level", compiler.has_flags ? compiler.level : NULL),
                                  FLAG_ARG("fortran", is_fortran(loop))}};
}

/* Makes one finding for all the loops, which names the loop that would gain most. */
static Finding *add_up_gains(RuleContext *context, const Loops *loops, Speedup *speedup_of)
{
    LIST(Gain) gains = {0};
    double sum = 0, so_far = 0, least = 100 * threshold(context, "loops.least_share");
    EACH (loop, loops->all) {
        double speedup = loop->is_modelled ? speedup_of(context, loop) : MISSING;
        if (!(loop->self_percent >= least && speedup > 1))
            continue;
        PUSH(context->run->pool, gains,
             (Gain){loop, speedup, loop_time(context, loop) * (1 - 1 / speedup)});
        sum += LAST(gains).time;
    }
    SORT(gains, by_falling_gain);
    size_t needed = 0;
    while (needed < gains.count && so_far < MOST_OF_THE_GAIN * sum)
        so_far += gains.items[needed++].time;
    return gains.count ? check_fire(context, describe(context, gains.items, sum, (double)needed))
                       : NULL;
}

static double if_vectorised(const Loop *loop)
{
    return known_or(loop->model.speedups[IF_FULLY_VECTORISED],
                    loop->model.speedups[IF_FP_VECTORISED]);
}

static bool is_vectorised(const RuleContext *context, const Loop *loop)
{
    return loop->model.vector_percent > 100 * threshold(context, "vectorisation.vectorised");
}

static double if_scalar(const RuleContext *context, const Loop *loop)
{
    return is_vectorised(context, loop) ? MISSING : if_vectorised(loop);
}

static double if_narrow(const RuleContext *context, const Loop *loop)
{
    bool is_narrow = loop->model.width_percent <= 100 * threshold(context, "width");
    return is_vectorised(context, loop) && is_narrow ? if_vectorised(loop) : MISSING;
}

static double if_lean(const RuleContext *context, const Loop *loop)
{
    (void)context;
    return loop->is_innermost ? loop->model.speedups[IF_NO_SCALAR_INTEGER] : MISSING;
}

static void vectorisation(RuleContext *context)
{
    const Loops *loops = check_loops(context);
    if (loops && loops->has_bodies)
        check_scalar_loops(context, loops);
    else if (loops)
        add_up_gains(context, loops, if_scalar);
}

static void narrow_vectors(RuleContext *context)
{
    const Loops *loops = check_loops(context);
    if (loops && loops->has_bodies)
        check_narrow_loops(context, loops);
    else if (loops)
        add_up_gains(context, loops, if_narrow);
}

/* Vectorising a loop also reduces its integer work, so the smaller gain is a part of the larger. */
static void loop_overhead(RuleContext *context)
{
    const Loops *loops = check_loops(context);
    if (loops && loops->has_bodies)
        check_needs(context, "loop-gains");
    if (context->needs)
        return;
    const Finding *vectors = check_found(context, "vectorisation|narrow-vectors");
    Finding *finding = add_up_gains(context, loops, if_lean);
    if (finding && vectors && finding->share <= vectors->share &&
        finding->at.loop == vectors->at.loop)
        finding->parent = vectors;
}

static const char *kind_of_access(const double *strides)
{
    if (strides[STRIDE_INDIRECT] > known_or(strides[STRIDE_N], 0))
        return "indirect";
    return strides[STRIDE_N] > 0 ? NULL : "unclear";
}

static void check_access_efficiency(RuleContext *context, const Loops *loops)
{
    bool is_known = false;
    EACH (loop, loops->all) {
        is_known |= known(loop->access_efficiency);
        if (!(loop->self_percent >= 100 * threshold(context, "share") &&
              loop->access_efficiency < 100 * threshold(context, "efficiency")))
            continue;
        check_fire(context,
                   (Finding){.variant = kind_of_access(loop->model.strides),
                             .seconds = MISSING,
                             .at = {.function = loop->function, .loop = loop},
                             .evidence = {{"loop", UNIT_ID, NUMBER(loop->number)},
                                          SHARE_ARG("coverage", loop->self_percent / 100),
                                          SHARE_ARG("efficiency", loop->access_efficiency / 100)}});
        return; /* Only the hottest such loop is reported. */
    }
    if (!is_known)
        check_needs(context, "strides");
}

static void access_pattern(RuleContext *context)
{
    const Loops *loops = check_loops(context);
    if (loops)
        (loops->has_bodies ? check_strided_loops : check_access_efficiency)(context, loops);
}

/* Returns the function of the object file's hottest loop, or NULL. */
static const Function *function_of(Run *run, const Object *object)
{
    const Loops *loops = loops_of(run);
    if (loops)
        EACH (loop, loops->all)
            if (same(loop->module, object->module) &&
                (!object->file || (loop->location && strstr(loop->location, object->file))))
                return loop->function;
    return NULL;
}

static void compiler_flags(RuleContext *context)
{
    const Objects *objects = objects_of(context->run);
    const Object *worst = NULL;
    double percent = 0;
    check_needs(context, "flags");
    if (is_scripted(context->run, objects ? objects->source : NULL))
        check_needs(context, "compiled-code");
    const Loops *loops = loops_of(context->run);
    if (fire_on_recorded_level(context) || fire_on_accessors(context) ||
        fire_on_stack_variables(context) || !objects ||
        (loops && loops->has_bodies && fire_on_idle_vectoriser(context, loops)))
        return;
    EACH (object, objects->all) {
        Compiler compiler = compiler_of(context->run, object->compiler);
        if (compiler.has_flags && known(object->percent))
            check_needs(context, NULL);
        if (!compiler.has_flags || (compiler.is_optimised && compiler.has_target) ||
            is_interpreter_module(context->run, object->module))
            continue;
        percent += known_or(object->percent, 0);
        worst = worst ? worst : object;
    }
    if (!worst || percent < 100 * threshold(context, "share"))
        return;
    Compiler compiler = compiler_of(context->run, worst->compiler);
    check_against_code(context, objects->source);
    Finding *finding = check_fire(
        context,
        (Finding){.variant = compiler.is_optimised ? NULL : "level",
                  .seconds = MISSING,
                  .at = {.function = function_of(context->run, worst)},
                  .evidence = {CODE_ARG("file", worst->file ? worst->file : worst->module),
                               SHARE_ARG("coverage", percent / 100),
                               CODE_ARG("level", compiler.level),
                               CODE_ARG("vectorise", compiler.vectorise),
                               CODE_ARG("target", compiler.has_target ? NULL : compiler.target)}});
    if (finding && finding->parent) /* A missing target flag alone seldom keeps a loop scalar. */
        finding->is_cause = !compiler.is_optimised || same(finding->parent->rule, "narrow-vectors");
}

const Rule loop_rules[] = {
    {"vectorisation", vectorisation, CONFIDENCE_MEDIUM},
    {"narrow-vectors", narrow_vectors, CONFIDENCE_MEDIUM, .topic = "vectorisation"},
    {"loop-overhead", loop_overhead, CONFIDENCE_MEDIUM},
    {"access-pattern", access_pattern, CONFIDENCE_MEDIUM, LOOP_GAINS, .stays_in_function = true},
    {"compiler-flags", compiler_flags, CONFIDENCE_HIGH, LOOP_GAINS, .stays_in_function = true},
    {NULL},
};
