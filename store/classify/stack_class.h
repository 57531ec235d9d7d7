/*
 * Classifies a call stack one frame at a time, starting from the outermost. docs/model.md states
 * the rules. The category follows ONE View, and depends on the innermost library. The activity
 * depends on the purpose: everything below the outermost call into MPI or I/O counts as part of
 * that call, until the application's own code runs again.
 */
#ifndef STORE_CLASSIFY_STACK_CLASS_H
#define STORE_CLASSIFY_STACK_CLASS_H

#include "store/classify/code_kind.h"

/* A zeroed StackClass is the empty stack. */
typedef struct {
    /* The classification of a sample that ends at this frame. */
    Category category;
    Activity activity;
    bool is_in_kernel;
    bool is_in_system_call; /* libc's wrappers count too; the thread may sleep here */
    bool is_in_openmp;      /* some frame is OpenMP's, or the body of a parallel region */
    bool is_orphan_yield;   /* sched_yield() without a known caller; see stack_final_class() */

    /* What is needed to classify the next frame. */
    CodeKind caller; /* the last frame outside the kernel and libc */
    bool has_caller, has_kernel_entry;
} StackClass;

/* Returns the class of the stack with one more frame, `function`, at its inner end. */
StackClass stack_enter(StackClass stack, CodeKind function);

/* Returns the final class. Call it once the classifier has seen all functions of the profile. */
StackClass stack_final_class(StackClass stack, const Classifier *classifier);

/* A small number that two stacks share if they have the same category and activity. */
enum { STACK_GROUP_COUNT = 2 * CATEGORY_COUNT * ACTIVITY_COUNT };
unsigned stack_group(const StackClass *stack);

#endif
