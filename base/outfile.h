/*
 * Output that appears whole or not at all. It is first written to a file without a name, so a
 * failure or an interruption leaves the old file as it was, and nothing beside it.
 * A link is followed. A target that is no regular file, such as a pipe, is written directly.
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

/* After success, end it with outfile_commit() or outfile_discard(). */
bool outfile_open(Outfile *out, Pool *pool, const char *path, Error *error);

/* Puts the file in place. Errors of earlier writes to `file` show here. */
bool outfile_commit(Outfile *out, Error *error);

void outfile_discard(Outfile *out);

/*
 * Only SIGKILL or a crash of the machine can leave a hidden file beside a target. This removes
 * those of a folder that nobody has written to for so many seconds.
 */
void outfile_sweep(const char *folder, int seconds);

#endif
