/*
 * Opens files for reading, in such a way that another user's link cannot expose the caller's files.
 *
 * Anyone who may write in a folder can leave a link there to a file that only the caller may read.
 * So a symbolic link of another user is followed only as far as that user could follow it, and a
 * file with several hard links is opened only if those who could have linked it may read it. Links
 * of the caller and of root are always followed.
 *
 * The path is resolved one name at a time through descriptors, and the checks apply to the
 * descriptor that was opened. Swapping a file for a link between check and use is therefore not
 * possible.
 */
#ifndef BASE_SAFE_OPEN_H
#define BASE_SAFE_OPEN_H

#include <sys/stat.h>

#include "base/error.h"

typedef enum {
    OPEN_ANY,  /* any kind of file; on a FIFO, it waits for a writer */
    OPEN_FILE, /* a regular file */
    OPEN_FOLDER,
} OpenKind;

/* Returns a close-on-exec descriptor that the caller closes, or -1 on failure. */
int safe_open(const char *path, OpenKind kind, Error *error);

/* Like stat(), with the same rules for links. */
bool safe_stat(const char *path, struct stat *status, Error *error);

#endif
