/*
 * Notices that one side uses a different library for the same task, such as OpenBLAS instead of the
 * reference BLAS.
 */
#ifndef ANALYSIS_COMPARE_LIBRARY_CHANGE_H
#define ANALYSIS_COMPARE_LIBRARY_CHANGE_H

#include "analysis/code/functions.h"

typedef struct {
    Activity activity;
    const char *before, *after; /* the modules that have most of that activity's samples */
} LibraryChange;

typedef LIST(LibraryChange) LibraryChanges;

/*
 * Lists the changes in activities that take a notable share of either run. The pool owns the
 * result.
 */
LibraryChanges library_changes(Pool *pool, Run *before, Run *after);

#endif
