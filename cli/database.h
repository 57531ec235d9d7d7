/*
 * Opens the database that --db names. On failure, each function prints the error and returns the
 * exit status.
 */
#ifndef CLI_DATABASE_H
#define CLI_DATABASE_H

#include "cli/command.h"

static inline bool is_selector(const char *operand)
{
    return operand[0] == '@';
}

/* Says so if opening that database would wait. Call it just before store_open(). */
void database_announce_wait(const Request *request, const char *path, StoreAccess access);

/* Unless it is only for reading, this also begins the command's transaction. */
Status database_open(const Request *request, StoreAccess access, Store **store);

/* Appends those runs of a selector that are not there yet. It must match at least one. */
Status database_select(const Request *request, Store *store, const char *selector, Serials *runs);

Status database_commit(Store *store);

#endif
