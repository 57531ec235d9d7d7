#include "analysis/findings/rules/unoptimised.h"

#include "analysis/code/compiler.h"
#include "analysis/code/names.h"
#include "analysis/code/objects.h"
#include "analysis/findings/rules/code_cost.h"
#include "analysis/findings/rules/loop_facts.h"

/* Functions below this share are skipped, because they are many and add up to little. */
#define LEAST_PERCENT 0.01

bool fire_on_accessors(RuleContext *context)
{
    Run *run = context->run;
    const Account *account = sampled_account(run);
    if (!account)
        return false;
    const Function *hottest = NULL;
    double accessors = 0, computing = 0, count = 0;
    EACH (function, functions_in(run, account->source)->all) {
        if (function->activity != ACTIVITY_WORK || !(function->self_percent >= LEAST_PERCENT))
            continue;
        computing += function->self_percent;
        if (!name_has(run, function->name, NAME_ACCESSOR))
            continue;
        accessors += function->self_percent;
        hottest = hottest ? hottest : function;
        count++;
    }
    if (!(accessors > threshold(context, "accessors") * computing) || !check_samples(context))
        return false;
    CodeCost cost = cost_of(context, account, (CodeFilter){ACTIVITY_SET(ACTIVITY_WORK)});
    Finding *finding = check_fire(
        context, (Finding){.variant = "accessors",
                           .seconds = threshold(context, "inlining_gain") * cost.seconds,
                           .at = {.function = hottest},
                           .evidence = {CODE_ARG("module", hottest->module),
                                        COUNT_ARG("more", count > 1 ? count - 1 : MISSING),
                                        SHARE_ARG("accessors", accessors / 100)}});
    if (finding)
        finding->confidence = CONFIDENCE_MEDIUM;
    return finding != NULL;
}

static bool was_built_unoptimised(Run *run, const Function *function)
{
    const Object *object = object_of_function(objects_of(run), function);
    return object && compiler_of(run, object->compiler).is_unoptimised &&
           !is_interpreter_module(run, object->module);
}

static const void *compute_looks(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Function *function = subject;
    const Loop *example = NULL;
    EACH (loop, loops_of(run)->all) {
        if (loop->function != function || !loop->body)
            continue;
        if (loop->body->is_optimised || compiler_of(run, loop->compiler).has_flags)
            return NULL;
        example = loop->body->is_unoptimised ? loop : example;
    }
    return example;
}

static bool looks_unoptimised(Run *run, const Function *function)
{
    return run_memo(run, compute_looks, function, 0) != NULL;
}

typedef bool FunctionTest(Run *run, const Function *function);

/* Returns the time of the worker that spends most in those functions. */
static double time_in(const RuleContext *context, FunctionTest *belongs, double percent)
{
    const Account *account = sampled_account(context->run);
    double most = 0;
    if (account && account->source == context->source && account->is_timed)
        EACH (worker, account->workers) {
            double seconds = 0;
            EACH (time, worker->code)
                if (time->frame && time->frame->leaf && time->origin == FROM_SAMPLES &&
                    belongs(context->run, time->frame->leaf))
                    seconds += time->seconds;
            most = fmax(most, seconds);
        }
    return most > 0 ? fmin(most, context->whole) : percent / 100 * context->whole;
}

/* Fires on the functions that pass the test, or returns NULL if they take too little of the run. */
static Finding *fire_on_functions(RuleContext *context, const Source *source, FunctionTest *belongs,
                                  const char *variant)
{
    const Function *hottest = NULL;
    double percent = 0;
    EACH (function, functions_in(context->run, source)->all)
        if (function->self_percent > 0 && belongs(context->run, function)) {
            hottest = hottest ? hottest : function;
            percent += function->self_percent;
        }
    if (!hottest || percent < 100 * threshold(context, "share"))
        return NULL;
    check_against_code(context, source);
    Finding *finding =
        check_fire(context, (Finding){.variant = variant,
                                      .seconds = time_in(context, belongs, percent),
                                      .at = {.function = hottest},
                                      .evidence = {CODE_ARG("module", hottest->module),
                                                   SHARE_ARG("coverage", percent / 100)}});
    /* The build must be mended before anything else in that code, so this finding has no parent. */
    if (finding)
        finding->parent = NULL;
    return finding;
}

bool fire_on_recorded_level(RuleContext *context)
{
    const Objects *objects = objects_of(context->run);
    Finding *finding =
        objects ? fire_on_functions(context, objects->source, was_built_unoptimised, "unoptimised")
                : NULL;
    if (!finding)
        return false;
    const Object *object = object_of_function(objects, finding->at.function);
    Compiler compiler = compiler_of(context->run, object->compiler);
    double files = 0;
    EACH (other, objects->all)
        files += other->percent > 0 && compiler_of(context->run, other->compiler).is_unoptimised;
    finding_add(finding, CODE_ARG("file", object->file ? object->file : object->module));
    finding_add(finding, COUNT_ARG("more", files > 1 ? files - 1 : MISSING));
    finding_add(finding, CODE_ARG("level", compiler.level));
    finding_add(finding, FLAG_ARG("by_default", !compiler.has_level));
    finding_add(finding, CODE_ARG("target", compiler.has_target ? NULL : compiler.target));
    return true;
}

bool fire_on_stack_variables(RuleContext *context)
{
    const Loops *loops = loops_of(context->run);
    Finding *finding =
        loops && loops->has_bodies
            ? fire_on_functions(context, loops->source, looks_unoptimised, "stack-variables")
            : NULL;
    if (finding)
        finding->confidence = CONFIDENCE_MEDIUM;
    return finding != NULL;
}
