/* File names. The functions from path_resolve() on look at the disk. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

#include "base/error.h"
#include "base/list.h"

/* What follows the last slash. Points into `path`. */
const char *path_base(const char *path);
Span path_base_span(Span path);

/* What precedes the last slash; "." if there is none. */
const char *path_folder(Pool *pool, const char *path);

const char *path_join(Pool *pool, const char *folder, const char *name);

/* What follows the last dot of the base name; "" if there is none. Points into `path`. */
const char *path_extension(const char *path);

/* The absolute path without links; `path` itself if it names nothing. */
const char *path_resolve(Pool *pool, const char *path);

/* Appends the names in a folder that are not hidden, in natural order. It uses safe_open(). */
bool path_entries(Pool *pool, const char *folder, Strings *names, Error *error);

/* Those of them that pass matches_any(); none if the folder cannot be read. */
Strings path_list(Pool *pool, const char *folder, const char *patterns);

/* Removes a folder and the files in it that are not hidden. */
void path_remove_folder(Pool *pool, const char *folder);

/* TMPDIR, or /tmp. */
const char *path_temporary_folder(void);

/* Whether both name one existing file. */
bool path_same_file(const char *a, const char *b);

#endif
