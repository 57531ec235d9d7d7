/* What the name of a function says about it. The knowledge is in names.tsv. */
#ifndef ANALYSIS_CODE_NAMES_H
#define ANALYSIS_CODE_NAMES_H

#include "analysis/code/functions.h"

typedef enum {
    NAME_STAND_IN,    /* a stripped library's last symbol, which tools blame for all that follows */
    NAME_ENTRY_POINT, /* the main program */
    NAME_LOCK,
    NAME_BARRIER,
    NAME_INSTRUMENTATION, /* a function or library that a profiling or checking build calls */
    NAME_ACCESSOR,
    NAME_DISPATCH,
    NAME_REFERENCE_BLAS_3, /* matrix times matrix */
    NAME_REFERENCE_BLAS_2, /* the routines on vectors, which are limited by memory */
    NAME_CLASS_COUNT
} NameClass;

/* Tells whether the name belongs to the class. It is false for NULL. */
bool name_has(Run *run, const char *name, NameClass name_class);

/* Tells whether a function has a name that is worth showing to the user. It is false for NULL. */
bool has_name(Run *run, const Function *function);

/*
 * Returns a system call as programs spell it, such as "write" for glibc's __libc_write, or NULL for
 * NULL.
 */
const char *call_name(const Function *wrapper);

/* Tells whether a function's module has a name that is worth showing. It is false for NULL. */
bool has_module(const Function *function);

/*
 * Tells whether the module is an interpreter such as Python or R, or an extension of one. `module`
 * may be NULL.
 */
bool is_interpreter_module(Run *run, const char *module);

/*
 * Tells whether the program is a script with little compiled code of the user's own. If `source` is
 * NULL, the run's first source with functions is used.
 */
bool is_scripted(Run *run, const Source *source);

#endif
