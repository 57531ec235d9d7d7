/*
 * The hidden file that lists what hpcbrief made in a site's folder. Each line is
 * "STAMP NAME SIZE NOTE", and a later line about a name overrides an earlier one. So a build can
 * record each finished file by adding a line, and loses nothing when it is killed.
 */
#ifndef SITE_MANIFEST_H
#define SITE_MANIFEST_H

#include <stdint.h>

#include "base/error.h"
#include "base/list.h"

typedef struct {
    const char *stamp; /* one word that identifies what the file was made from */
    const char *name;
    int64_t size;
    const char *note; /* the rest of the line, or NULL */
} ManifestLine;

typedef LIST(ManifestLine) ManifestLines;

/* Whether a site may have a file of that name. No allowed name leads out of the folder. */
bool manifest_allows(const char *name);

/* Appends the manifest's valid lines, which the pool owns. A folder without a manifest has none. */
bool manifest_read(Pool *pool, const char *folder, ManifestLines *lines, Error *error);

/* Replaces the manifest as a whole. */
bool manifest_write(const char *folder, ManifestLines lines, Error *error);

/* Adds a line to a manifest that manifest_write() has made. */
bool manifest_append(const char *folder, const ManifestLine *line, Error *error);

#endif
