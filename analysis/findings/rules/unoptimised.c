#include "analysis/findings/rules/unoptimised.h"

#include "analysis/code/names.h"
#include "analysis/findings/rules/code_cost.h"

/* C++ that leans on inlining typically runs five times as fast once it is optimised. */
#define GAIN 0.8

#define LEAST_PERCENT 0.01 /* Functions below this are too many, and add up to too little. */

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
                           .seconds = GAIN * cost.seconds,
                           .at = {.function = hottest},
                           .evidence = {CODE_BLANK("module", hottest->module),
                                        COUNT_BLANK("more", count > 1 ? count - 1 : MISSING),
                                        SHARE_BLANK("accessors", accessors / 100)}});
    if (finding)
        finding->confidence = CONFIDENCE_MEDIUM;
    return finding != NULL;
}
