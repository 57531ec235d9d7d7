#include "analysis/code/names.h"

#include <assert.h>

#include "base/resource.h"
#include "base/text.h"

/* Returns the patterns of all the rows of a class, joined into one list. */
static const void *load_patterns(Run *run, const void *subject, int64_t name_class)
{
    (void)subject;
    static const char *const names[NAME_CLASS_COUNT] = {
        [NAME_STAND_IN] = "stand-in",
        [NAME_ENTRY_POINT] = "entry-point",
        [NAME_LOCK] = "lock",
        [NAME_BARRIER] = "barrier",
        [NAME_INSTRUMENTATION] = "instrumentation",
        [NAME_ACCESSOR] = "accessor",
        [NAME_DISPATCH] = "dispatch",
        [NAME_REFERENCE_BLAS_3] = "reference-blas-3",
        [NAME_REFERENCE_BLAS_2] = "reference-blas-2",
    };
    Text patterns = text_new(run->pool);
    ResourceRows rows = resource_rows(run->pool, "analysis/code/names.tsv");
    EACH (row, rows)
        if (same(row->items[0], names[name_class]))
            text_join(&patterns, "|", row->items[1]);
    assert(patterns.length);
    return patterns.data;
}

bool name_has(Run *run, const char *name, NameClass name_class)
{
    return name && matches_any(name, run_memo(run, load_patterns, NULL, name_class));
}

bool has_name(Run *run, const Function *function)
{
    return function && function->type != CODE_TYPE_PROGRAM && function->is_named &&
           !name_has(run, function->name, NAME_STAND_IN);
}

const char *call_name(const Function *wrapper)
{
    if (!wrapper)
        return NULL;
    const char *name = wrapper->name + strspn(wrapper->name, "_");
    return span_starts(span_of(name), "libc_") ? name + strlen("libc_") : name;
}

bool has_module(const Function *function)
{
    return function && function->module &&
           !matches_any(function->module, "unknown|unknown module|\\[unknown]|anon|\\[anon*");
}

static const void *make_classifier(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    return classifier_new(run->pool);
}

bool is_interpreter_module(Run *run, const char *module)
{
    Classifier *classifier = (Classifier *)run_memo(run, make_classifier, NULL, 0);
    Activity activity = classify_function(classifier, (CodeFacts){.module = module}).activity;
    return activity == ACTIVITY_INTERPRETER || activity == ACTIVITY_EXTENSION;
}

bool is_scripted(Run *run, const Source *source)
{
    enum { MOST_COMPILED_PERCENT = 20 };
    const Functions *functions = source ? functions_in(run, source) : functions_of(run);
    double interpreter = 0, application = 0;
    if (!functions)
        return false;
    EACH (function, functions->all) {
        if (function->kind.role == CODE_INTERPRETER)
            interpreter = fmax(interpreter, fmax(function->total_percent, function->self_percent));
        application += is_application(function->kind) ? known_or(function->self_percent, 0) : 0;
    }
    return interpreter > application && application < MOST_COMPILED_PERCENT;
}
