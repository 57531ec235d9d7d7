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
    double whole_seconds; /* the time of all functions in all threads */
} TinyFunctions;

/*
 * Lists the tiny functions that the user can exclude from measurement. MPI and OpenMP calls are not
 * among them.
 */
TinyFunctions tiny_functions_in(Run *run, const Source *source);

extern const TableSpec tiny_functions_table;

#endif
