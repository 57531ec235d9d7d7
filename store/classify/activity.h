/*
 * What a thread is doing. This is finer than ONE View's categories, which only name the library
 * that is running. Kernel time is classified by the reason for entering the kernel, and everything
 * that an I/O or MPI call does counts as part of that call.
 */
#ifndef STORE_CLASSIFY_ACTIVITY_H
#define STORE_CLASSIFY_ACTIVITY_H

#include <stdbool.h>

typedef enum {
    /* The program, and the libraries that compute for it. */
    ACTIVITY_WORK,
    ACTIVITY_MATHS, /* BLAS, LAPACK, FFT and vector maths libraries */
    ACTIVITY_LIBM,
    ACTIVITY_ALLOCATION,
    ACTIVITY_COPY,
    ACTIVITY_STRING,
    ACTIVITY_INTERPRETER,
    ACTIVITY_EXTENSION, /* compiled code that an interpreter loads, such as NumPy */

    /* Parallel runtimes. */
    ACTIVITY_MPI,
    ACTIVITY_MPI_STARTUP, /* MPI_Init and MPI_Finalize */
    ACTIVITY_OPENMP,
    ACTIVITY_LOCK, /* mutexes, condition variables and the thread pools of libraries */

    ACTIVITY_IO,
    ACTIVITY_FORMATTING, /* the part of I/O that converts and buffers, such as printf() */

    /* Time in the kernel that belongs to none of the above, by the reason for entering it. */
    ACTIVITY_PAGE_FAULT,
    ACTIVITY_MAPPING,
    ACTIVITY_YIELD,
    ACTIVITY_SLEEP_CALL, /* calls whose purpose is to wait, such as nanosleep() and poll() */
    ACTIVITY_SYSTEM_CALL,
    ACTIVITY_INTERRUPT,
    ACTIVITY_KERNEL, /* the reason for entering the kernel is not known */

    ACTIVITY_IDLE_CPU, /* a whole machine was sampled, and this processor had nothing to do */
    ACTIVITY_COUNT
} Activity;

/* A set of activities, as in ACTIVITY_SET(ACTIVITY_IO) | ACTIVITY_SET(ACTIVITY_FORMATTING). */
typedef unsigned ActivitySet;

#define ACTIVITY_SET(activity) (1U << (activity))
#define ACTIVITY_RANGE(first, last) (ACTIVITY_SET((last) + 1) - ACTIVITY_SET(first))

#define ALL_ACTIVITIES ACTIVITY_RANGE(0, ACTIVITY_COUNT - 1)
#define WORKING_ACTIVITIES ACTIVITY_RANGE(ACTIVITY_WORK, ACTIVITY_EXTENSION)
#define MPI_ACTIVITIES ACTIVITY_RANGE(ACTIVITY_MPI, ACTIVITY_MPI_STARTUP)
#define THREADING_ACTIVITIES ACTIVITY_RANGE(ACTIVITY_OPENMP, ACTIVITY_LOCK)
#define IO_ACTIVITIES ACTIVITY_RANGE(ACTIVITY_IO, ACTIVITY_FORMATTING)
#define KERNEL_ACTIVITIES ACTIVITY_RANGE(ACTIVITY_PAGE_FAULT, ACTIVITY_KERNEL)

/* The activities that count as waiting in a parallel runtime. This is the only definition. */
#define WAITING_ACTIVITIES (MPI_ACTIVITIES | THREADING_ACTIVITIES)

static inline bool activity_is(Activity activity, ActivitySet set)
{
    return (ACTIVITY_SET(activity) & set) != 0;
}

/* Returns a lower-case name for tables and sentences, such as "page faults". */
const char *activity_name(Activity activity);

/*
 * Returns the activity for a category, for tools that give only categories. NULL or an unknown name
 * counts as ACTIVITY_WORK.
 */
Activity category_activity(const char *category);

#endif
