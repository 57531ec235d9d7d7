/*
 * Classifies a call stack, one frame at a time from the outermost. docs/model.md states the rules.
 * The category is ONE View's, and goes by the innermost library. The activity goes by purpose: the
 * outermost call into MPI or I/O claims all below it, until the application's own code runs again.
 */
#ifndef STORE_CLASSIFY_STACK_CLASS_H
#define STORE_CLASSIFY_STACK_CLASS_H

#include "store/classify/code_kind.h"

/* Zeroed, it is the empty stack. */
typedef struct {
    /* Of a sample that ends here. */
    Category category;
    Activity activity;
    bool is_in_kernel;
    bool is_in_system_call; /* or in libc's wrapper of one, so the thread may sleep here */
    bool is_in_openmp;      /* some frame is OpenMP's, or the body of a parallel region */
    bool is_orphan_yield;   /* sched_yield() without a known caller; see stack_settle() */

    /* What is needed to classify the next frame. */
    CodeKind caller; /* the last frame outside the kernel and libc */
    bool has_caller, has_kernel_entry;
} StackClass;

/* The class after the stack has called a function. */
StackClass stack_enter(StackClass stack, CodeKind function);

/* The final class, once the classifier has seen all functions of the profile. */
StackClass stack_settle(StackClass stack, const Classifier *classifier);

/* A small number that two stacks share if they have the same category and activity. */
enum { STACK_GROUP_COUNT = 2 * CATEGORY_COUNT * ACTIVITY_COUNT };
unsigned stack_group(const StackClass *stack);

#endif
