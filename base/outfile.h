/*
 * Writes an output file atomically. The content first goes to an unlinked temporary file, so a
 * failure or an interruption leaves the old file unchanged and no stray file beside it. A symbolic
 * link is followed. A target that is not a regular file, such as a pipe, is written directly.
 */
#ifndef BASE_OUTFILE_H
#define BASE_OUTFILE_H

#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *file; /* write here */
    Pool *pool;
    const char *path, *target;
    bool direct;
} Outfile;

/* After success, the caller must call outfile_commit() or outfile_discard(). */
bool outfile_open(Outfile *out, Pool *pool, const char *path, Error *error);

/* Replaces the target and closes `file`. Errors of earlier writes to `file` are reported here. */
bool outfile_commit(Outfile *out, Error *error);

void outfile_discard(Outfile *out);

/*
 * Removes the temporary files in the folder that are at least `seconds` old. Such files are left
 * behind only by SIGKILL or a crash of the machine.
 */
void outfile_sweep(const char *folder, int seconds);

#endif
