/*
 * An ordinary user may sample only user code, so time in the kernel shows as time on a CPU without
 * samples. This finds that time, and tells the way into the kernel as far as the evidence allows.
 */
#ifndef ANALYSIS_TIME_HIDDEN_KERNEL_H
#define ANALYSIS_TIME_HIDDEN_KERNEL_H

#include "analysis/time/code_time.h"

/* Whether the samples are of a clock and leave out the kernel, so that they show how long it ran.
 */
bool hides_kernel_time(Run *run, const Places *places);

/* Adds that time to the thread's code, and sets its gap_seconds to what remains unexplained. */
void add_hidden_kernel(Run *run, const Places *places, ThreadTime *thread);

#endif
