/*
 * Rules about time in libraries that do none of the program's own work, or do it needlessly slowly.
 */
#include "analysis/code/names.h"
#include "analysis/findings/rules/code_cost.h"

/*
 * An interpreter is running a script's loops if its bytecode dispatch takes this share of its time.
 */
#define DISPATCH_SHARE 0.05

/*
 * Time in the libraries that a script calls counts as call overhead, up to this many times the
 * interpreter's own time.
 */
#define CALL_OVERHEAD 3

/* Threads are taking turns at an interpreter's lock if together they use fewer cores than this. */
#define ONE_CORE 1.15

#define CALLED_BY_SCRIPTS \
    (ACTIVITY_SET(ACTIVITY_EXTENSION) | ACTIVITY_RANGE(ACTIVITY_LIBM, ACTIVITY_STRING))

/* BLAS and FFT libraries are left out, because the time in them is well spent. */
static const struct {
    const char *variant;
    Activity activity;
} library_kinds[] = {
    {"allocation", ACTIVITY_ALLOCATION},
    {"copy", ACTIVITY_COPY},
    {"string", ACTIVITY_STRING},
    {"libm", ACTIVITY_LIBM},
};

/*
 * An interpreter also holds compiled routines for whole arrays, and the time in those is well
 * spent.
 */
static bool runs_script_loops(Run *run, const Source *source)
{
    double all = 0, named = 0, dispatch = 0;
    EACH (function, functions_in(run, source)->all) {
        if (function->activity != ACTIVITY_INTERPRETER || !(function->self_percent > 0))
            continue;
        all += function->self_percent;
        named += function->is_named ? function->self_percent : 0;
        dispatch += name_has(run, function->name, NAME_DISPATCH) ? function->self_percent : 0;
    }
    bool is_stripped = named < DISPATCH_SHARE * all;
    return is_stripped || dispatch >= DISPATCH_SHARE * all;
}

/*
 * Returns a worker's time in some activities. If the threads of its team take turns at a lock,
 * returns the time of them all.
 */
static double time_under_lock(const Account *account, const Worker *worker, ActivitySet activities)
{
    Workers team = account_team(account, worker);
    double busy = 0, seconds = 0;
    EACH (each, team) {
        busy += worker_busy(each) + worker_ready(each);
        seconds += code_seconds(each->code, activities);
    }
    return busy < ONE_CORE * account->length ? seconds * fmin(account->length / busy, 1)
                                             : code_seconds(worker->code, activities);
}

/* Returns the finding that threads queue for the interpreter's lock, or NULL. */
static Finding *lock_queue(const RuleContext *context)
{
    EACH (finding, *context->fired)
        if (same((*finding)->rule, "runtime-overhead") && same((*finding)->variant, "interpreter"))
            return *finding;
    return NULL;
}

static Finding *interpreter_time(RuleContext *context, const Account *account)
{
    CodeCost cost = cost_of(context, account, (CodeFilter){ACTIVITY_SET(ACTIVITY_INTERPRETER)});
    double own = time_under_lock(account, cost.worker, ACTIVITY_SET(ACTIVITY_INTERPRETER));
    double running = time_under_lock(account, cost.worker, ALL_ACTIVITIES);
    if (!(own > threshold(context, "interpreter_share") * running) ||
        !runs_script_loops(context->run, account->source))
        return NULL;
    double called =
        fmin(time_under_lock(account, cost.worker, CALLED_BY_SCRIPTS), CALL_OVERHEAD * own);
    cost.routine = NULL;
    cost.seconds = cost.seconds < cost.own ? cost.seconds : own + called;
    cost.own = own;
    Finding finding = finding_of_cost(context, account, &cost);
    finding.variant = "interpreter";
    finding_add(&finding, time_arg(context, "overhead", called > own / 10 ? called : MISSING));
    Finding *queue = lock_queue(context);
    size_t threads = account_team(account, cost.worker).count;
    finding_add(&finding, COUNT_ARG("queued", queue ? (double)threads : MISSING));
    Finding *fired = fire_on_cost(context, account, &cost, finding);
    if (fired && queue && !fired->parent)
        queue->parent = fired;
    return fired;
}

static void library_time(RuleContext *context)
{
    const Account *account = check_samples(context);
    if (!account)
        return;
    check_names(context, threshold(context, "share"));
    if (account->places->coverage.lacks_libraries)
        check_needs(context, "libraries");
    check_sees_libraries(context, account);
    const Finding *interpreter = interpreter_time(context, account);
    for (size_t i = 0; i < COUNT_OF(library_kinds); i++) {
        CodeCost cost =
            cost_of(context, account, (CodeFilter){ACTIVITY_SET(library_kinds[i].activity)});
        Finding finding = finding_of_cost(context, account, &cost);
        finding.variant = library_kinds[i].variant;
        finding_add(&finding, FLAG_ARG("scripted", is_scripted(context->run, account->source)));
        Finding *fired = fire_on_cost(context, account, &cost, finding);
        if (fired && interpreter && fired->share < interpreter->share) {
            fired->parent = interpreter;
            fired->is_cause = false;
        }
    }
}

static bool is_blas_3(Run *run, const CodeTime *time)
{
    return time->frame && name_has(run, time->frame->leaf->name, NAME_REFERENCE_BLAS_3);
}

/*
 * Optimised libraries also spend time in the vector routines' entry points. Those routines
 * therefore count only if their library is a reference BLAS.
 */
/*
 * This is a quick first test, since a profile has far fewer functions than threads have call
 * paths.
 */
static bool has_function(const RuleContext *context, bool (*accepts)(Run *, const Function *))
{
    EACH (function, functions_in(context->run, context->source)->all)
        if (accepts(context->run, function))
            return true;
    return false;
}

static bool is_blas_routine(Run *run, const Function *function)
{
    return name_has(run, function->name, NAME_REFERENCE_BLAS_3) ||
           (function->module && matches_any(function->module, "libblas.*|libRblas*|libgslcblas*") &&
            name_has(run, function->name, NAME_REFERENCE_BLAS_2));
}

static bool is_reference_blas(Run *run, const CodeTime *time)
{
    return time->frame && is_blas_routine(run, time->frame->leaf);
}

static void slow_library(RuleContext *context)
{
    const Account *account = check_samples(context);
    if (!account)
        return;
    const Functions *functions = functions_in(context->run, account->source);
    if (!functions->all.count)
        check_needs(context, "samples");
    check_sees_libraries(context, account);
    if (!has_function(context, is_blas_routine))
        return;
    ActivitySet computing = ACTIVITY_SET(ACTIVITY_MATHS) | ACTIVITY_SET(ACTIVITY_WORK);
    CodeCost cost = cost_of(context, account, (CodeFilter){computing, is_reference_blas});
    double matrices =
        cost_in(context->run, cost.worker, cost.worker->code, (CodeFilter){computing, is_blas_3})
            .own;
    cost.seconds =
        fmin(cost.seconds, threshold(context, "matrix_gain") * matrices +
                               threshold(context, "vector_gain") * (cost.own - matrices));
    Finding finding = finding_of_cost(context, account, &cost);
    finding.at.function = cost.hottest;
    finding_add(&finding,
                CODE_ARG("caller",
                         cost.routine && cost.routine != cost.hottest ? cost.routine->name : NULL));
    fire_on_cost(context, account, &cost, finding);
}

static bool is_instrumentation(Run *run, const Function *function)
{
    return name_has(run, function->name, NAME_INSTRUMENTATION) ||
           name_has(run, function->module, NAME_INSTRUMENTATION);
}

static bool is_in_instrumentation(Run *run, const CodeTime *time)
{
    return time->frame && is_instrumentation(run, time->frame->leaf);
}

static void debug_build(RuleContext *context)
{
    const Account *account = check_samples(context);
    if (!account)
        return;
    check_sees_libraries(context, account);
    if (!has_function(context, is_instrumentation))
        return;
    CodeCost cost =
        cost_of(context, account, (CodeFilter){WORKING_ACTIVITIES, is_in_instrumentation});
    cost.routine = NULL; /* Every routine calls the instrumentation, so none is blamed. */
    fire_on_cost(context, account, &cost, finding_of_cost(context, account, &cost));
}

const Rule library_rules[] = {
    {.name = "debug-build", .check = debug_build, .confidence = CONFIDENCE_HIGH},
    {.name = "slow-library", .check = slow_library, .confidence = CONFIDENCE_MEDIUM},
    {.name = "library-time", .check = library_time, .confidence = CONFIDENCE_HIGH},
    {NULL},
};
