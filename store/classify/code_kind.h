/*
 * Tells what kind of code a function is, from its library and its name. The knowledge is in
 * libraries.tsv and functions.tsv.
 *
 * No kind is ever stored. The analysis classifies on reading, so a new row in those files improves
 * the reports of old runs. The writer of samples classifies only to decide which samples may share
 * a row of a roll-up, and which processes are MPI ranks.
 */
#ifndef STORE_CLASSIFY_CODE_KIND_H
#define STORE_CLASSIFY_CODE_KIND_H

#include "base/pool.h"
#include "store/classify/activity.h"
#include "store/vocabulary.h"

/* How a function bears on the stacks that pass through it. */
typedef enum {
    CODE_APPLICATION,     /* code that the user can change: the program and its own libraries */
    CODE_PARALLEL_REGION, /* the same, as the body of an OpenMP region */
    CODE_INTERPRETER,     /* it runs a script that the user can change */
    CODE_LIBRARY,
    CODE_LIBC,        /* it serves its caller, and takes on that one's activity if it has none */
    CODE_LIBC_WAIT,   /* the same, for the calls with which a runtime waits */
    CODE_SYSTEM_CALL, /* libc's wrapper of any other system call */
    CODE_KERNEL_ENTRY,
    CODE_KERNEL,
} CodeRole;

/* What is known about a function. */
typedef struct {
    CodeRole role;
    Activity activity; /* of a sample that ends in it */
    Category category;
    bool may_format;    /* It is unnamed code in a library that does I/O, among other things. */
    bool always_sleeps; /* It waits until data have reached the disk. */
} CodeKind;

/* What a reader knows about a function. */
typedef struct {
    const char *symbol; /* NULL if it was not resolved */
    const char *module; /* a base name; may be NULL */
    bool is_kernel;
    const char *category; /* NULL unless the tool gave one, which is then believed */
} CodeFacts;

/* Classifies the functions of one profile. It lives in its pool. */
typedef struct Classifier Classifier;

Classifier *classifier_new(Pool *pool);
CodeKind classify_function(Classifier *classifier, CodeFacts function);

/*
 * Whether a sched_yield() whose callers were lost, as they are with frame pointers, is MPI's. It is
 * if the functions so far include MPI's, and none of an OpenMP runtime that yields too.
 */
bool classifier_blames_mpi_for_yields(const Classifier *classifier);

static inline bool is_application(CodeKind kind)
{
    return kind.role == CODE_APPLICATION || kind.role == CODE_PARALLEL_REGION;
}

#endif
