/* Operations on file names. path_resolve() and the functions after it access the file system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

#include "base/error.h"
#include "base/list.h"

/* Returns the part after the last slash. The result points into `path`. */
const char *path_base(const char *path);
Span path_base_span(Span path);

/* Returns the part before the last slash, or "." if there is no slash. */
const char *path_folder(Pool *pool, const char *path);

const char *path_join(Pool *pool, const char *folder, const char *name);

/* Returns the part after the last dot of the base name, or "". The result points into `path`. */
const char *path_extension(const char *path);

/* Returns the absolute path with all links resolved, or `path` itself if it does not exist. */
const char *path_resolve(Pool *pool, const char *path);

/*
 * Appends the names in a folder, except hidden ones, in natural order ("2" before "10"). The folder
 * is opened with safe_open().
 */
bool path_entries(Pool *pool, const char *folder, Strings *names, Error *error);

/*
 * Like path_entries(), but returns only the names that match the patterns (see matches_any()). The
 * list is empty if the folder cannot be read.
 */
Strings path_list(Pool *pool, const char *folder, const char *patterns);

/* Removes a folder and the files in it that are not hidden. */
void path_remove_folder(Pool *pool, const char *folder);

/* TMPDIR, or /tmp. */
const char *path_temporary_folder(void);

/* Whether both paths name the same existing file. */
bool path_same_file(const char *a, const char *b);

#endif
