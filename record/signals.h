/*
 * Forwards signals to a job, so that the job gets each signal exactly once.
 *
 * A terminal or a batch system signals all processes of a job, but `kill PID` signals only
 * hpcbrief, and the receiver cannot tell the two cases apart. An idle child process, called the
 * witness, therefore runs beside the job. A signal is forwarded only if the witness did not get it
 * too.
 */
#ifndef RECORD_SIGNALS_H
#define RECORD_SIGNALS_H

#include <signal.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct {
    sigset_t original_mask;
    int pending;      /* This descriptor is readable when a signal has come or a child has ended. */
    int interruption; /* the first signal that asked the job to end, or 0 */
    pid_t witness;
    int witness_socket;
} Signals;

/* Holds back signals until signals_close(). Meanwhile, signals_pass_on() handles them. */
bool signals_open(Signals *signals, Error *error);

/*
 * Takes the pending signals, and sends the job those that it missed. If `job` is 0, nothing is
 * sent, but `interruption` is still set.
 */
void signals_pass_on(Signals *signals, pid_t job);

void signals_close(Signals *signals);

#endif
