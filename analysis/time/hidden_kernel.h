/*
 * An ordinary user may sample only user code, so time in the kernel appears as time on a CPU
 * without samples. This module finds that time and, as far as the evidence allows, says whether it
 * went to page faults or to system calls.
 */
#ifndef ANALYSIS_TIME_HIDDEN_KERNEL_H
#define ANALYSIS_TIME_HIDDEN_KERNEL_H

#include "analysis/time/code_time.h"

/*
 * Tells whether the samples are driven by a clock and leave out the kernel. Their gaps then show
 * how long the kernel ran.
 */
bool hides_kernel_time(Run *run, const Places *places);

/* Adds that time to the thread's code, and sets its gap_seconds to what remains unexplained. */
void add_hidden_kernel(Run *run, const Places *places, ThreadTime *thread);

#endif
