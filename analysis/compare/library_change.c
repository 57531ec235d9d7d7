#include "analysis/compare/library_change.h"

#include "analysis/code/names.h"

/* An activity is compared only if it has this share of a run's samples. */
#define NOTABLE_PERCENT 5

/* A module with less than this share of an activity is taken to have no part in it. */
#define TRACE 0.02

/*
 * Returns an activity's share of the samples in one module, or in all if `module` is NULL. Kernel
 * code is left out, because every library calls it.
 */
static double percent_in(const Functions *functions, Activity activity, const char *module)
{
    double percent = 0;
    EACH (function, functions->all)
        if (function->kind.activity == activity && !function->is_kernel &&
            (!module || same(function->module, module)))
            percent += known_or(function->self_percent, 0);
    return percent;
}

/* Returns the module of the activity's hottest function, or NULL. */
static const char *main_module(const Functions *functions, Activity activity)
{
    EACH (function, functions->all)
        if (function->kind.activity == activity && !function->is_kernel &&
            function->self_percent > 0 && has_module(function))
            return function->module;
    return NULL;
}

static bool lacks(const Functions *functions, Activity activity, const char *module)
{
    return percent_in(functions, activity, module) < TRACE * percent_in(functions, activity, NULL);
}

LibraryChanges library_changes(Pool *pool, Run *before, Run *after)
{
    static const Activity activities[] = {ACTIVITY_MATHS, ACTIVITY_LIBM, ACTIVITY_ALLOCATION,
                                          ACTIVITY_OPENMP, ACTIVITY_INTERPRETER};
    const Functions *old = functions_of(before), *new = functions_of(after);
    LibraryChanges changes = {0};
    for (size_t i = 0; old && new &&i < COUNT_OF(activities); i++) {
        Activity activity = activities[i];
        LibraryChange change = {.activity = activity,
                                .before = main_module(old, activity),
                                .after = main_module(new, activity)};
        double percent = fmax(percent_in(old, activity, NULL), percent_in(new, activity, NULL));
        if (change.before && change.after && percent >= NOTABLE_PERCENT &&
            lacks(new, activity, change.before) && lacks(old, activity, change.after))
            PUSH(pool, changes, change);
    }
    return changes;
}
