/*
 * Takes a child's output as fast as it comes, so that the child need not wait for its turn to be
 * read. A thread holds up to a limit of it in memory, and passes everything on through a new pipe.
 */
#ifndef BASE_READ_AHEAD_H
#define BASE_READ_AHEAD_H

#include "base/pool.h"

typedef struct ReadAhead ReadAhead;

/*
 * Takes over `*descriptor`, and replaces it with the one to read from. If there is no thread to be
 * had, it is left as it is, and the result is NULL. It lives in the pool.
 */
ReadAhead *read_ahead_start(Pool *pool, int *descriptor, size_t limit);

/* Call it once that descriptor is closed. It takes NULL. */
void read_ahead_end(ReadAhead *ahead);

#endif
