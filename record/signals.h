/*
 * Stands between a job and those who signal it, so that the job gets each signal once.
 *
 * A terminal and a batch system signal all processes of a job, and `kill PID` only the one that
 * they started, which is hpcbrief. The receiver cannot tell the two apart. So an idle child stays
 * beside the job as a witness, and only a signal that the witness did not get is passed on.
 */
#ifndef RECORD_SIGNALS_H
#define RECORD_SIGNALS_H

#include <signal.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct {
    sigset_t original_mask;
    int pending;      /* It can be read when a signal has come or a child has ended. */
    int interruption; /* the first signal that asked the job to end, or 0 */
    pid_t witness;
    int witness_socket;
} Signals;

/* From here until signals_close(), signals wait for signals_pass_on(). */
bool signals_open(Signals *signals, Error *error);

/* Takes the signals that have come, and sends the job those that it missed. 0 is for no job. */
void signals_pass_on(Signals *signals, pid_t job);

void signals_close(Signals *signals);

#endif
