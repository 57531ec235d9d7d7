/*
 * A folder of generated files, kept up to date as make would. A hidden ledger says which files are
 * ours, and stamps each with what it was made from. A file enters the ledger before it is written
 * and is stamped only afterwards, so a build that is killed at any point misleads no later one.
 * Files that are not in the ledger are never changed or removed.
 */
#ifndef SITE_OUTPUT_DIR_H
#define SITE_OUTPUT_DIR_H

#include "base/outfile.h"

typedef struct OutputDir OutputDir;

/* Makes the folder if need be, and waits for any other build of it. End it with output_dir_close().
 */
OutputDir *output_dir_open(const char *folder, Error *error);
void output_dir_close(OutputDir *output);

/*
 * Says that the folder is to hold this file, and whether it must be written. A name is "FILE" or
 * "FOLDER/FILE" in lower-case letters, digits and "._~-"; a stamp is one word.
 */
bool output_dir_want(OutputDir *output, const char *name, const char *stamp);

/* Takes back output_dir_want(). */
void output_dir_forgo(OutputDir *output, const char *name);

/* Must come between wanting files and writing them. Fails if a stranger's file is in the way. */
bool output_dir_claim(OutputDir *output, Error *error);

/* As outfile_open() and outfile_commit(), for a claimed file. */
bool output_dir_begin(OutputDir *output, Outfile *out, Pool *pool, const char *name, Error *error);
bool output_dir_commit(OutputDir *output, Outfile *out, const char *name, Error *error);

/* Removes, in name order, our files that are no longer wanted, and records the new stamps. */
bool output_dir_finish(OutputDir *output, Error *error);

typedef struct {
    size_t written, removed;
} OutputCounts;

OutputCounts output_dir_counts(const OutputDir *output);

#endif
