#include "store/classify/stack_class.h"

/* Everything that is called from one of these activities counts as part of it. */
#define CLAIMING_ACTIVITIES (MPI_ACTIVITIES | IO_ACTIVITIES)

/* Time in the kernel keeps the category of a library whose job it is to call the kernel. */
static Category category_in_kernel(const StackClass *stack)
{
    switch (stack->category) {
    case CATEGORY_MPI:
    case CATEGORY_OMP:
    case CATEGORY_PTHREAD:
    case CATEGORY_IO:
    case CATEGORY_MEMORY:
        return stack->category;
    default:
        return CATEGORY_SYSTEM;
    }
}

/* The first kernel frame may not be an entry, since its name may be hidden or its callers lost. */
static void cross_into_kernel(StackClass *stack)
{
    stack->category = category_in_kernel(stack);
    stack->is_in_kernel = true;
    if (stack->activity == ACTIVITY_FORMATTING)
        stack->activity = ACTIVITY_IO;
    else if (activity_is(stack->activity, WORKING_ACTIVITIES))
        stack->activity = ACTIVITY_KERNEL;
}

static StackClass enter_kernel(StackClass stack, CodeKind function)
{
    if (!stack.is_in_kernel)
        cross_into_kernel(&stack);
    bool is_entry = function.role == CODE_KERNEL_ENTRY;
    /* The generic system call entry comes first, and the entry of the specific call refines it. */
    bool is_open =
        stack.activity == ACTIVITY_SYSTEM_CALL
            ? is_entry && !activity_is(function.activity, ACTIVITY_SET(ACTIVITY_PAGE_FAULT) |
                                                              ACTIVITY_SET(ACTIVITY_INTERRUPT))
            : stack.activity == ACTIVITY_KERNEL || function.activity == ACTIVITY_IDLE_CPU;
    if (is_open)
        stack.activity = function.activity;
    if (is_entry && !stack.has_kernel_entry)
        stack.is_in_system_call =
            function.activity != ACTIVITY_PAGE_FAULT && function.activity != ACTIVITY_INTERRUPT;
    stack.has_kernel_entry |= is_entry;
    return stack;
}

static StackClass enter_libc(StackClass stack, CodeKind function)
{
    bool is_wait = function.role == CODE_LIBC_WAIT;
    bool is_yield = function.activity == ACTIVITY_YIELD;
    /*
     * Below OpenMP, only waits count as OpenMP, because every stack of a parallel region starts in
     * that library.
     */
    bool serves_runtime =
        stack.caller.category == CATEGORY_MPI || (stack.caller.category == CATEGORY_OMP && is_wait);
    stack.category = serves_runtime ? stack.caller.category : function.category;
    stack.is_orphan_yield = is_yield && !stack.has_caller;
    if (activity_is(stack.activity, CLAIMING_ACTIVITIES)) {
        if (stack.activity == ACTIVITY_FORMATTING && function.activity == ACTIVITY_IO)
            stack.activity = ACTIVITY_IO;
    } else if (is_wait && activity_is(stack.caller.activity, THREADING_ACTIVITIES)) {
        stack.activity = stack.caller.activity;
    } else if (is_yield && stack.caller.activity == ACTIVITY_MATHS) {
        stack.activity = ACTIVITY_LOCK; /* This is how the threads of OpenBLAS wait. */
    } else if (function.activity != ACTIVITY_WORK) {
        stack.activity = function.activity;
    } else if (!activity_is(stack.activity, WORKING_ACTIVITIES | ACTIVITY_SET(ACTIVITY_LOCK))) {
        stack.activity = ACTIVITY_WORK;
    }
    return stack;
}

static StackClass enter_other(StackClass stack, CodeKind function)
{
    /*
     * An unknown library below MPI or I/O is part of that call, but the program's own code there is
     * a callback.
     */
    bool is_callback = function.role == CODE_INTERPRETER ||
                       (is_application(function) && function.category == CATEGORY_BINARY);
    bool says_more = function.category == CATEGORY_MPI &&
                     (stack.activity == ACTIVITY_MPI || function.activity == ACTIVITY_IO);
    if (is_callback || says_more || !activity_is(stack.activity, CLAIMING_ACTIVITIES))
        stack.activity = function.activity;
    stack.category = function.category;
    stack.is_in_openmp |=
        function.activity == ACTIVITY_OPENMP || function.role == CODE_PARALLEL_REGION;
    stack.is_orphan_yield = false;
    stack.caller = function;
    stack.has_caller = true;
    return stack;
}

StackClass stack_enter(StackClass stack, CodeKind function)
{
    if (function.role == CODE_KERNEL || function.role == CODE_KERNEL_ENTRY)
        return enter_kernel(stack, function);
    if (stack.is_in_kernel) /* A signal handler runs, or the frames are out of order. */
        stack.activity = ACTIVITY_WORK;
    stack.is_in_kernel = stack.has_kernel_entry = false;
    stack.is_in_system_call =
        function.role == CODE_SYSTEM_CALL ||
        (function.role == CODE_LIBC_WAIT && function.activity != ACTIVITY_WORK);
    bool is_libc = function.role == CODE_LIBC || function.role == CODE_LIBC_WAIT ||
                   function.role == CODE_SYSTEM_CALL;
    return is_libc ? enter_libc(stack, function) : enter_other(stack, function);
}

StackClass stack_final_class(StackClass stack, const Classifier *classifier)
{
    if (stack.is_orphan_yield && classifier_blames_mpi_for_yields(classifier)) {
        stack.category = CATEGORY_MPI;
        stack.activity = ACTIVITY_MPI;
    }
    return stack;
}

unsigned stack_group(const StackClass *stack)
{
    return 2 * (stack->category * ACTIVITY_COUNT + stack->activity) + stack->is_orphan_yield;
}
