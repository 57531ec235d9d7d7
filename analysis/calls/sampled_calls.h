/*
 * MPI calls as the call stacks show them, for a run that no MPI profiler timed. Samples tell the
 * time in a call, but neither how often it was made nor what it sent.
 */
#ifndef ANALYSIS_CALLS_SAMPLED_CALLS_H
#define ANALYSIS_CALLS_SAMPLED_CALLS_H

#include "analysis/code/function.h"
#include "analysis/table.h"

/*
 * Returns the standard spelling of a StackFrame's MPI call, which bindings spell PMPI_Send,
 * mpi_send_ and so on. For NULL, it returns a name that stands for all the calls that the stacks do
 * not show.
 */
const char *mpi_call_name(Pool *pool, const Function *function);

/*
 * Fills mpi_calls_table and sets its source. The table gets no source unless the stacks name some
 * call.
 */
void fill_sampled_calls(Table *table);

/*
 * Returns the call, other than start-up, in which a process spent most time. It is NULL if the
 * stacks do not name that call.
 */
const char *longest_sampled_call(Run *run, const Source *source, int64_t process);

#endif
