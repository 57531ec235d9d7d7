/*
 * Tells what kind of code a function is, from its library and its name. The knowledge is in
 * libraries.tsv and functions.tsv.
 *
 * No kind is ever stored. The analysis classifies on reading, so a new row in those files improves
 * the reports of old runs. The writer of samples classifies only to decide which samples may be
 * summed in one stored row, and which processes are MPI ranks.
 */
#ifndef STORE_CLASSIFY_CODE_KIND_H
#define STORE_CLASSIFY_CODE_KIND_H

#include "base/span.h"
#include "store/classify/activity.h"
#include "store/vocabulary.h"

/* How a function affects the classification of the stacks that pass through it. */
typedef enum {
    CODE_APPLICATION,     /* code that the user can change: the program and its own libraries */
    CODE_PARALLEL_REGION, /* application code that is the body of an OpenMP region */
    CODE_INTERPRETER,     /* an interpreter, which runs a script that the user can change */
    CODE_LIBRARY,
    /* A libc function. If it has no activity of its own, it takes its caller's. */
    CODE_LIBC,
    CODE_LIBC_WAIT,   /* like CODE_LIBC, for the calls that runtimes wait in */
    CODE_SYSTEM_CALL, /* libc's wrapper of any other system call */
    CODE_KERNEL_ENTRY,
    CODE_KERNEL,
} CodeRole;

/* What is known about a function. */
typedef struct {
    CodeRole role;
    Activity activity; /* the activity of a sample that ends in the function */
    Category category;
    /* The function is unnamed code in a library that does I/O, among other things. */
    bool may_format;
    /* The function waits until data has reached the disk. */
    bool always_sleeps;
} CodeKind;

/* What a reader knows about a function. */
typedef struct {
    const char *symbol; /* NULL if it was not resolved */
    const char *module; /* a base name; may be NULL */
    bool is_kernel;
    const char *category; /* the tool's own category, which takes precedence; may be NULL */
} CodeFacts;

/* Classifies the functions of one profile. The pool that it was created in owns it. */
typedef struct Classifier Classifier;

Classifier *classifier_new(Pool *pool);
CodeKind classify_function(Classifier *classifier, CodeFacts function);

/*
 * Whether to attribute a sched_yield() to MPI when its callers are unknown, as happens with
 * frame-pointer unwinding. That is so if the functions classified so far include MPI's, and none
 * from an OpenMP runtime that also yields.
 */
bool classifier_blames_mpi_for_yields(const Classifier *classifier);

/*
 * Whether a module, given by its path or base name, is the kernel or a kernel module: for example
 * [kernel.kallsyms], /boot/vmlinux-6.1, ext4.ko or ext4.ko.xz. Readers use it to set `is_kernel`.
 */
bool is_kernel_module(Span module);

static inline bool is_application(CodeKind kind)
{
    return kind.role == CODE_APPLICATION || kind.role == CODE_PARALLEL_REGION;
}

#endif
