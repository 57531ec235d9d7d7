#include "analysis/code/call_paths.h"

#include "analysis/run_store.h"
#include "store/classify/stack_class.h"

static int by_id(const void *left, const void *right)
{
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

/* Returns the index of an id in a sorted array, or that of the root if it is not there. */
static size_t index_of(const int64_t *ids, size_t count, int64_t id)
{
    if ((size_t)id < count && ids[id] == id) /* Ids have gaps only where an event was dropped. */
        return (size_t)id;
    const int64_t *found = bsearch(&id, ids, count, sizeof id, by_id);
    return found ? (size_t)(found - ids) : 0;
}

const StackFrame *stack_frame(const Stacks *stacks, int64_t id)
{
    return &stacks->frames.items[index_of(stacks->ids, stacks->frames.count, id)];
}

static bool is_routine(const Function *function)
{
    return function->is_named && function->type != CODE_TYPE_PROGRAM &&
           is_application(function->kind);
}

/*
 * Whatever MPI calls counts as MPI, even if ONE View's category for it is that of another library.
 */
static bool is_in_mpi(const StackFrame *frame)
{
    return frame->category == CATEGORY_MPI || activity_is(frame->activity, MPI_ACTIVITIES);
}

/*
 * The call of a path is its outermost MPI call, which is the one that the program made. Outside
 * MPI, it is the innermost wrapper of a system call.
 */
static const Function *call_of(const StackFrame *frame, const StackFrame *above)
{
    const Function *function = frame->function;
    if (!is_in_mpi(frame)) {
        if (function->is_kernel)
            return above->call;
        return frame->is_in_system_call ? function : NULL;
    }
    /* A library may do MPI-IO of its own inside another call, and that time counts as I/O. */
    bool starts_io = frame->activity == ACTIVITY_IO && above->activity != ACTIVITY_IO &&
                     matches_any(function->name, "MPI_File_*|PMPI_File_*");
    if (is_in_mpi(above) && above->call && !starts_io)
        return above->call;
    return function->kind.category == CATEGORY_MPI && matches_any(function->name, "MPI_*|PMPI_*")
               ? function
               : NULL;
}

static void describe(StackFrame *frame, const StackFrame *above, StackClass class)
{
    frame->category = class.category;
    frame->activity = class.activity;
    frame->is_in_system_call = class.is_in_system_call;
    frame->is_in_openmp = class.is_in_openmp;
    frame->leaf = frame->is_inlined ? above->leaf : frame->function;
    frame->call = frame->is_inlined ? above->call : call_of(frame, above);
    frame->routine = !frame->is_inlined && is_routine(frame->function) ? frame : above->routine;
    frame->outer_routine = frame->routine == frame ? above->routine : above->outer_routine;
}

static void classify(Pool *pool, Stacks *stacks, const Classifier *classifier)
{
    StackClass *classes = NEW_ARRAY(pool, StackClass, stacks->frames.count);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        StackFrame *frame = &stacks->frames.items[i];
        frame->is_inlined &= frame->parent > 0;
        classes[i] = frame->is_inlined ? classes[frame->parent]
                                       : stack_enter(classes[frame->parent], frame->function->kind);
        describe(frame, &stacks->frames.items[frame->parent],
                 stack_final_class(classes[i], classifier));
        stacks->has_callers |= frame->parent > 0;
    }
    pool_release(classes);
}

/* A path that has lost its outermost callers may have lost a parallel region with them. */
static void mark_serial_paths(Stacks *stacks)
{
    bool has_regions = false;
    EACH (frame, stacks->frames)
        has_regions |= frame->parent && frame->function->type == CODE_TYPE_PARALLEL;
    for (size_t i = 1; has_regions && i < stacks->frames.count; i++) {
        StackFrame *frame = &stacks->frames.items[i];
        CodeType type = frame->function->type;
        frame->is_serial = frame->parent ? stacks->frames.items[frame->parent].is_serial &&
                                               type != CODE_TYPE_PARALLEL
                                         : type == CODE_TYPE_PROGRAM;
    }
}

const Stacks *call_paths_load(Run *run, const Source *source, const Classifier *classifier,
                              FunctionFinder *find, const void *context)
{
    Pool *pool = run->pool;
    Stacks *stacks = NEW(pool, Stacks);
    LIST(int64_t) ids = {0};
    LIST(double) weights = {0};
    PUSH(pool, stacks->frames, (StackFrame){0});
    PUSH(pool, ids, 0);
    PUSH(pool, weights, 0);
    EACH_ROW (row, run->store,
              "SELECT id, parent, function, is_inlined, weight, nullif(visits, 0) FROM call_path"
              " WHERE source = ? AND id > 0 ORDER BY id",
              VALUES(NUMBER(source->id))) {
        StackFrame frame = {.parent = index_of(ids.items, ids.count, query_id(&row, 1)),
                            .function = find(context, query_id(&row, 2)),
                            .visits = query_number(&row, 5),
                            .is_inlined = query_id(&row, 3)};
        if (!frame.function)
            continue;
        PUSH(pool, stacks->frames, frame);
        PUSH(pool, ids, query_id(&row, 0));
        PUSH(pool, weights, query_number(&row, 4));
    }
    stacks->source = source;
    stacks->ids = ids.items;
    stacks->weights = weights.items;
    stacks->totals = stack_totals(pool, stacks, stacks->weights);
    stacks->seconds_per_weight = source_measure(run, source, MEASURE_SECONDS_PER_WEIGHT);
    classify(pool, stacks, classifier);
    mark_serial_paths(stacks);
    return stacks->frames.count > 1 ? stacks : NULL;
}

double *stack_totals(Pool *pool, const Stacks *stacks, const double *weights)
{
    double *totals = NEW_ARRAY(pool, double, stacks->frames.count);
    for (size_t i = stacks->frames.count - 1; i > 0; i--) {
        totals[i] += weights[i];
        totals[stacks->frames.items[i].parent] += totals[i];
    }
    return totals;
}

size_t stack_host(const Stacks *stacks, size_t frame)
{
    while (stacks->frames.items[frame].is_inlined)
        frame = stacks->frames.items[frame].parent;
    return frame;
}

const StackFrame *flat_frame(Pool *pool, const Function *function)
{
    StackFrame *frame = NEW(pool, StackFrame);
    *frame = (StackFrame){.function = function,
                          .category = function->kind.category,
                          .activity = function->activity,
                          .is_in_openmp = function->kind.role == CODE_PARALLEL_REGION ||
                                          function->activity == ACTIVITY_OPENMP,
                          .leaf = function,
                          .routine = is_routine(function) ? frame : NULL};
    return frame;
}
