/*
 * A folder of generated files, kept up to date as make would. A hidden ledger says which files are
 * ours, and stamps each with what it was made from. A file enters the ledger before it is written
 * and is stamped only afterwards, so a build that is killed at any point misleads no later one.
 * Files that are not in the ledger are never changed or removed.
 */
#ifndef BASE_SHELF_H
#define BASE_SHELF_H

#include "base/outfile.h"

typedef struct Shelf Shelf;

/* Makes the folder if need be, and waits for any other build of it. End it with shelf_close(). */
Shelf *shelf_open(const char *folder, Error *error);
void shelf_close(Shelf *shelf);

/*
 * Says that the folder is to hold this file, and whether it must be written. A name is "FILE" or
 * "FOLDER/FILE" in lower-case letters, digits and "._~-"; a stamp is one word.
 */
bool shelf_want(Shelf *shelf, const char *name, const char *stamp);

/* Takes back shelf_want(). */
void shelf_forgo(Shelf *shelf, const char *name);

/* Must come between wanting files and writing them. Fails if a stranger's file is in the way. */
bool shelf_claim(Shelf *shelf, Error *error);

/* As outfile_open() and outfile_commit(), for a claimed file. */
bool shelf_begin(Shelf *shelf, Outfile *out, Pool *pool, const char *name, Error *error);
bool shelf_commit(Shelf *shelf, Outfile *out, const char *name, Error *error);

/* Removes, in name order, our files that are no longer wanted, and records the new stamps. */
bool shelf_finish(Shelf *shelf, Error *error);

typedef struct {
    size_t written, removed;
} ShelfCounts;

ShelfCounts shelf_counts(const Shelf *shelf);

#endif
