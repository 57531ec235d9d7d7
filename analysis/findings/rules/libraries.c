/* Time in the kernel, and in libraries that do none of the program's own work. */
#include "analysis/findings/rules/libraries.h"

#include "analysis/code/stacks.h"

#define COPIES "*memcpy*|*memmove*|*memset*|*mempcpy*|*bcopy*|*bzero*"
#define LIBM "libm.*|libm-*|libimf*"
#define ABOUT_AS_MUCH 1.5
#define YIELDS "*sched_yield*"

static bool is_of_kind(const Function *function, const CodeKind *kind)
{
    return (!kind->names || matches_any(function->name, kind->names)) &&
           !(kind->other_names && matches_any(function->name, kind->other_names)) &&
           (!kind->modules || (function->module && matches_any(function->module, kind->modules)));
}

typedef struct {
    double share; /* of the category */
    const Function *hottest;
} Portion;

/* Without functions, a whole category is taken to be of its usual kind: the one without a list. */
static Portion portion_of(const RuleContext *context, const CodeKind *kind)
{
    const Functions *functions = functions_in(context->run, context->source);
    Portion portion = {0};
    double all = 0;
    EACH (function, functions->all) {
        if (!same(function->category, category_name(kind->category)) ||
            !(function->self_percent > 0))
            continue;
        all += function->self_percent;
        if (!is_of_kind(function, kind))
            continue;
        portion.share += function->self_percent;
        portion.hottest = portion.hottest ? portion.hottest : function;
    }
    portion.share = all > 0 ? portion.share / all : !kind->names && !kind->modules;
    return portion;
}

static const Place *thread_with_most(const RuleContext *context, const Places *places,
                                     const char *category)
{
    const Place *found = &places->run;
    double most = 0;
    EACH (thread, places->threads) {
        double time = thread_time_in(context, places, *thread, category);
        if (time > most && is_worker(places, *thread)) {
            most = time;
            found = *thread;
        }
    }
    return found;
}

Finding blame_code(RuleContext *context, const Places *places, const CodeKind *kind)
{
    const char *category = category_name(kind->category);
    bool is_pooled = threads_come_and_go(context);
    const Place *thread = is_pooled ? &places->run : thread_with_most(context, places, category);
    Portion portion = portion_of(context, kind);
    Finding finding = {.variant = kind->name, .at = blame_thread(places, thread)};
    finding.seconds = thread_time_in(context, places, thread, category) * portion.share;
    if (thread == &places->run && places->threads.count && !is_pooled)
        finding.seconds = 0; /* only helper threads have any */
    const Stacks *stacks = finding.seconds > 0 ? stacks_of(context->run) : NULL;
    Caller caller = {NULL, MISSING};
    if (stacks && stacks->source == context->source)
        caller = portion.share < 0.9 && portion.hottest
                     ? user_caller_of_function(context->run, portion.hottest)
                     : user_caller_of_category(context->run, kind->category);
    caller = if_notable(caller);
    const Function *inside = has_name(portion.hottest) ? portion.hottest : NULL;
    const char *module = portion.hottest ? portion.hottest->module : NULL;
    finding.at.function = caller.function ? caller.function : inside;
    finding.evidence[0] = CODE_BLANK("inside", inside ? inside->name : NULL);
    finding.evidence[1] =
        CODE_BLANK("module", module && !matches_any(module, KERNEL) ? module : NULL);
    finding.evidence[2] = SHARE_BLANK("called", caller.function ? caller.percent / 100 : MISSING);
    finding.evidence[3] = FLAG_BLANK("mostly", caller.function && caller.percent > 50);
    finding.evidence[4] = SHARE_BLANK("part", finding.seconds / thread_time(context, thread));
    return finding;
}

void check_names(RuleContext *context, double share)
{
    double percent = 0;
    EACH (function, functions_in(context->run, context->source)->all)
        if (is_unresolved(function) && same(function->category, category_name(CATEGORY_OTHERS)))
            percent += known_or(function->self_percent, 0);
    if (percent > 100 * share)
        check_needs(context, "symbols");
}

void fire_if_large(RuleContext *context, Finding finding)
{
    if (!(finding.seconds > threshold(context, "share") * context->whole))
        return;
    const Finding *serial = check_found(context, "serial-part");
    Finding *fired = check_fire(context, finding);
    /* If it is no longer than what the main thread does alone, it is taken to be a part of that. */
    if (fired && serial && serial->at.thread == fired->at.thread &&
        fired->share < ABOUT_AS_MUCH * serial->share)
        fired->parent = serial;
}

/* What keeps the kernel busy, by its hottest function, whose module is NULL in the kernel. */
static const char *kernel_variant(const char *function, const char *module)
{
    if (module)
        return "library";
    if (function && matches_any(function, "*fault*|*page*|*pte*|*mmap*|*zap_*|*folio*"))
        return "faults";
    return function && matches_any(function, "*futex*|*schedule*|*switch*|*wake*|*spin*")
               ? "switches"
               : NULL;
}

static void kernel_time(RuleContext *context)
{
    const Places *places = check_samples(context);
    if (!places)
        return;
    if (known(source_measure(context->run, context->source, "lacks_kernel")))
        check_needs(context, "kernel"); /* the wrappers of system calls may still fire */
    Finding finding = blame_code(
        context, places, &(CodeKind){NULL, CATEGORY_SYSTEM, .other_names = YIELDS "|" IDLING});
    finding.variant =
        kernel_variant(finding.evidence[0].value.text, finding.evidence[1].value.text);
    fire_if_large(context, finding);
}

/* BLAS and FFT libraries are left out: time in them is well spent. */
static const CodeKind library_kinds[] = {
    {"allocation", CATEGORY_MEMORY, .other_names = COPIES},
    {"copy", CATEGORY_MEMORY, .names = COPIES},
    {"copy", CATEGORY_STRING, .names = COPIES},
    {"string", CATEGORY_STRING, .other_names = COPIES},
    {"libm", CATEGORY_MATH, .modules = LIBM},
};

/* An interpreter has no category of its own. Its share is of all threads, which share its lock. */
static void interpreter_time(RuleContext *context)
{
    const Function *hottest = NULL;
    double share = 0;
    EACH (function, functions_in(context->run, context->source)->all) {
        if (!is_interpreter(function->module) || !(function->self_percent > 0))
            continue;
        share += function->self_percent / 100;
        hottest = hottest ? hottest : function;
    }
    const Function *inside = has_name(hottest) ? hottest : NULL;
    if (hottest && share > threshold(context, "interpreter_share"))
        check_fire(context,
                   (Finding){.variant = "interpreter",
                             .seconds = share * context->whole,
                             .at = {.function = inside},
                             .evidence = {CODE_BLANK("inside", inside ? inside->name : NULL),
                                          CODE_BLANK("module", hottest->module),
                                          SHARE_BLANK("part", share)}});
}

static void library_time(RuleContext *context)
{
    const Places *places = check_samples(context);
    if (!places)
        return;
    check_names(context, threshold(context, "share"));
    if (known(source_measure(context->run, context->source, "lacks_libraries")))
        check_needs(context, "libraries");
    for (size_t i = 0; i < COUNT_OF(library_kinds); i++)
        fire_if_large(context, blame_code(context, places, &library_kinds[i]));
    interpreter_time(context);
}

const Rule library_rules[] = {
    {"kernel-time", kernel_time, CONFIDENCE_HIGH},
    {"library-time", library_time, CONFIDENCE_HIGH},
    {NULL},
};
