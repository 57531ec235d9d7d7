/*
 * Functions that are called so often, and for so short a time, that measuring each call distorts
 * the run. Only a tool that instruments functions counts their visits.
 */
#ifndef ANALYSIS_CODE_TINY_FUNCTIONS_H
#define ANALYSIS_CODE_TINY_FUNCTIONS_H

#include "analysis/code/functions.h"

typedef struct {
    const Function *function;
    double visit_seconds; /* the mean time of a call, with callees where those are known */
} TinyFunction;

typedef struct {
    LIST(TinyFunction) all; /* the most visited first */
    double visits;
    double whole_seconds; /* of all functions in all threads */
} TinyFunctions;

/* Those that the user can leave out of the measurement, which MPI and OpenMP are not. */
TinyFunctions tiny_functions_in(Run *run, const Source *source);

extern const TableSpec tiny_functions_table;

#endif
