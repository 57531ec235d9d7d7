/*
 * A folder of generated files, kept up to date as make would. Its manifest lists the files that
 * hpcbrief made, each with a stamp that identifies its inputs. A file enters the manifest before it
 * is written, and gets its stamp straight afterwards. So if a build is killed, the next one
 * continues where it stopped. Files that are not in the manifest are never changed or removed.
 */
#ifndef SITE_OUTPUT_DIR_H
#define SITE_OUTPUT_DIR_H

#include "base/list.h"
#include "base/outfile.h"

typedef struct OutputDir OutputDir;

typedef struct {
    /* Whether the file holds a user's data. It is then kept, even if the manifest names it. */
    bool (*holds_data)(const char *path);

    /* Called before waiting for another build of the folder. */
    void (*announce_wait)(const void *context);
    const void *context;
} OutputHooks;

/* Creates the folder if necessary, and locks it. Close the result with output_dir_close(). */
OutputDir *output_dir_open(const char *folder, OutputHooks hooks, Error *error);
void output_dir_close(OutputDir *output);

/* Returns the names of the files in the manifest that exist and match the patterns. */
Strings output_dir_list(const OutputDir *output, Pool *pool, const char *patterns);

/*
 * Declares that the folder should hold this file, and returns whether it must be written. The name
 * must pass manifest_allows(), and the stamp must be one word.
 */
bool output_dir_want(OutputDir *output, const char *name, const char *stamp);

/* Undoes output_dir_want() for that file. */
void output_dir_forgo(OutputDir *output, const char *name);

/* The note that was committed with the file, or NULL. It lives as long as the OutputDir. */
const char *output_dir_note(OutputDir *output, const char *name);

/* Forces a wanted file to be written, although its stamp is current. */
void output_dir_invalidate(OutputDir *output, const char *name);

/*
 * Enters the wanted files in the manifest. Call it after output_dir_want() and before writing them.
 * It fails if a file that hpcbrief did not make is in the way.
 */
bool output_dir_claim(OutputDir *output, Error *error);

/* Like outfile_open() and outfile_commit(), for a claimed file. `note` is one line, or NULL. */
bool output_dir_begin(OutputDir *output, Outfile *out, Pool *pool, const char *name, Error *error);
bool output_dir_commit(OutputDir *output, Outfile *out, const char *name, const char *note,
                       Error *error);

/* Removes, in name order, our files that are no longer wanted, and compacts the manifest. */
bool output_dir_finish(OutputDir *output, Error *error);

typedef struct {
    size_t written, removed;
} OutputCounts;

OutputCounts output_dir_counts(const OutputDir *output);

#endif
