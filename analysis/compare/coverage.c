#include "analysis/compare/coverage.h"

#include "analysis/calls/calls.h"
#include "analysis/code/stacks.h"
#include "analysis/run_store.h"
#include "analysis/time/account.h"

/* Rounded shares that add up to this much are taken to leave nothing out. */
#define WHOLE_PERCENT 98

/* What the profile of one run can and cannot show. */
typedef struct {
    const char *format_of_calls;
    bool lacks_kernel, lacks_libraries, lacks_io, has_elapsed_time;
} RunCoverage;

static bool lacks_kernel(Run *run)
{
    const Functions *functions = functions_of(run);
    const Source *source = functions ? functions->source : run_source(run, HAS_PLACES);
    return source_flag(run, source, MEASURE_LACKS_KERNEL);
}

static bool has_category(const Places *places, const char *category)
{
    EACH (name, places->categories)
        if (same(*name, category))
            return true;
    return false;
}

static bool has_elapsed_time(Run *run)
{
    const Places *places = places_of(run);
    return places && (has_category(places, CATEGORY_COMPUTATION) ||
                      known(source_measure(run, places->source, MEASURE_WALL_SECONDS)));
}

static const char *format_of_calls(Run *run)
{
    const Source *source = timed_calls_source(run);
    return source ? source->format : NULL;
}

static const void *compute_coverage(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    const Places *places = places_of(run);
    RunCoverage *own = NEW(run->pool, RunCoverage);
    *own = (RunCoverage){format_of_calls(run), lacks_kernel(run),
                         .has_elapsed_time = has_elapsed_time(run)};
    if (places) {
        own->lacks_libraries = places->coverage.lacks_libraries;
        own->lacks_io = has_category(places, CATEGORY_COMPUTATION) &&
                        !has_category(places, category_name(CATEGORY_IO));
    }
    return own;
}

static const RunCoverage *run_coverage(Run *run)
{
    return run_memo(run, compute_coverage, NULL, 0);
}

CommonCoverage common_coverage(Runs runs)
{
    CommonCoverage common = {0};
    EACH (run, runs) {
        const RunCoverage *own = run_coverage(*run), *first = run_coverage(runs.items[0]);
        common.only_some_lack_kernel |= own->lacks_kernel != first->lacks_kernel;
        common.calls_are_mixed |= !same(own->format_of_calls, first->format_of_calls);
        common.lacks_libraries |= own->lacks_libraries;
        common.lacks_io |= own->lacks_io;
        common.has_elapsed_time |= own->has_elapsed_time;
    }
    return common;
}

const char *category_holder(CommonCoverage common, const char *category)
{
    if (common.only_some_lack_kernel && same(category, category_name(CATEGORY_SYSTEM)))
        return CATEGORY_IDLE;
    if (common.lacks_libraries && matches_any(category, UNRESOLVED_CATEGORIES))
        return category_name(CATEGORY_BINARY);
    return common.lacks_io && same(category, category_name(CATEGORY_IO)) ? CATEGORY_COMPUTATION
                                                                         : NULL;
}

double kernel_part(Run *run, const char *category)
{
    const Stacks *stacks = stacks_of(run);
    double all = 0, kernel = 0;
    for (size_t i = 1; stacks && i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        if (!(stacks->weights[i] > 0) || !same(category_name(frame->category), category))
            continue;
        all += stacks->weights[i];
        kernel += frame->function->is_kernel ? stacks->weights[i] : 0;
    }
    return known_or(ratio(kernel, all), 0);
}

bool idle_is_unknown(Run *run, CommonCoverage common)
{
    const RunCoverage *own = run_coverage(run);
    return !own->has_elapsed_time &&
           (common.has_elapsed_time || (own->lacks_kernel && common.only_some_lack_kernel));
}

/* The time that a run's table of functions leaves out, and its code without symbols. */
typedef struct {
    double unlisted;
    LIST(const Function *) nameless;
} Gaps;

static const void *compute_gaps(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Functions *functions = subject;
    Gaps *gaps = NEW(run->pool, Gaps);
    double percent = 0, seconds = 0;
    EACH (function, functions->all) {
        percent += known_or(function->self_percent, 0);
        seconds += known_or(function->self_seconds, 0);
        if (!function->is_named && function->self_seconds > 0)
            PUSH(run->pool, gaps->nameless, function);
    }
    if (percent < WHOLE_PERCENT)
        gaps->unlisted = known_or(ratio(seconds * (100 - percent), percent), 0);
    return gaps;
}

/* A function that is not listed has vanished, unless the gaps could hold most of its time. */
static bool may_hide_function(Run *run, const ComparedItem *item, double seconds)
{
    if (item->is_kernel && run_coverage(run)->lacks_kernel)
        return true;
    const Gaps *gaps = run_memo(run, compute_gaps, functions_of(run), 0);
    double room = gaps->unlisted;
    EACH (each, gaps->nameless) {
        const Function *function = *each;
        if (item->is_own ? same(function->category, category_name(CATEGORY_BINARY))
                         : item->detail && same(function->module, item->detail))
            room += function->self_seconds;
    }
    return room > seconds / 2;
}

/* A tool may be built without a family of calls, or leave out the time of some. */
static bool may_hide_call(Run *run, const TableSpec *spec, const char *name)
{
    const Table *calls = table_of(run, spec, 0);
    bool has_family = false;
    for (size_t row = 0; row < calls->rows.count; row++)
        has_family |=
            matches_any(table_text(calls, row, "call"), "MPI_*") == matches_any(name, "MPI_*");
    bool is_untimed =
        source_flag(run, calls->source, MEASURE_CALLS_ARE_PARTIAL) &&
        store_number(run->store, "SELECT count(*) FROM call WHERE source = ? AND name = ?",
                     VALUES(NUMBER(calls->source->id), TEXT(name))) > 0;
    return !has_family || is_untimed;
}

bool run_may_hide(Run *run, CommonCoverage common, ItemKind kind, const ComparedItem *item,
                  double seconds)
{
    switch (kind) {
    case ITEM_CATEGORY:
        return known(places_of(run)->coverage.listed_percent);
    case ITEM_FUNCTION:
        return may_hide_function(run, item, seconds);
    case ITEM_MPI_CALL:
        return common.calls_are_mixed || may_hide_call(run, &mpi_calls_table, item->name);
    case ITEM_IO_CALL:
        return common.calls_are_mixed || may_hide_call(run, &io_calls_table, item->name);
    case ITEM_GPU_KERNEL:
        return source_flag(run, run_source(run, "gpu_activity"), MEASURE_GPU_IS_PARTIAL);
    default:
        return kind == ITEM_COUNTER;
    }
}
