/*
 * Buffers a child process's output, so that the child keeps running while its reader is busy with
 * other input. A thread reads the output as it arrives, holds up to a limit of it in memory, and
 * forwards it through a new pipe.
 */
#ifndef BASE_READ_AHEAD_H
#define BASE_READ_AHEAD_H

#include "base/pool.h"

typedef struct ReadAhead ReadAhead;

/*
 * Takes ownership of `*descriptor`, and replaces it with the descriptor to read from. If the pipe
 * or the thread cannot be created, returns NULL and leaves the descriptor unchanged. The pool owns
 * the result.
 */
ReadAhead *read_ahead_start(Pool *pool, int *descriptor, size_t limit);

/* Waits for the thread to exit. Close the new descriptor first. `ahead` may be NULL. */
void read_ahead_end(ReadAhead *ahead);

#endif
