/*
 * Opens files for reading, without lending the caller's rights to whoever made a link.
 *
 * Anyone who may write in a folder can leave a link there to a file that only the caller may read.
 * So a symbolic link of another user is followed only as far as that user could follow it, and a
 * file with several hard links is opened only if those who could have linked it may read it. Links
 * of the caller and of root are always followed.
 *
 * The path is walked one name at a time through descriptors, and what is checked is what was
 * opened. Exchanging a file for a link at the right moment therefore gains nothing.
 */
#ifndef BASE_SAFE_OPEN_H
#define BASE_SAFE_OPEN_H

#include <sys/stat.h>

#include "base/error.h"

typedef enum {
    OPEN_ANY,  /* waits for the writer of a FIFO */
    OPEN_FILE, /* a regular file */
    OPEN_FOLDER,
} OpenKind;

/* A descriptor that the caller closes, and that no child inherits; -1 on failure. */
int safe_open(const char *path, OpenKind kind, Error *error);

/* As stat(), under the same rules. */
bool safe_stat(const char *path, struct stat *status, Error *error);

#endif
