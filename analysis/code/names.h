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
    NAME_REFERENCE_BLAS_2, /* the routines on vectors, which memory bounds */
    NAME_CLASS_COUNT
} NameClass;

/* False for a NULL name. */
bool name_has(Run *run, const char *name, NameClass name_class);

/* Whether a function's name is worth telling. False for NULL. */
bool has_name(Run *run, const Function *function);

/* A system call as programs spell it: "write" for glibc's __libc_write. NULL for NULL. */
const char *call_name(const Function *wrapper);

/* Whether the name of a function's module is worth telling. False for NULL. */
bool has_module(const Function *function);

/* Whether the module, which may be NULL, is that of Python, R or the like, or an extension of one.
 */
bool is_interpreter_module(Run *run, const char *module);

/* Whether a source, or for NULL the run, ran a script and little compiled code of the user's. */
bool is_scripted(Run *run, const Source *source);

#endif
