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

/* Prints a remark if opening that database would have to wait. Call it just before store_open(). */
void database_announce_wait(const Request *request, const char *path, StoreAccess access);

/*
 * Opens the database. Unless the access is STORE_READ, this also begins the command's transaction.
 */
Status database_open(const Request *request, StoreAccess access, Store **store);

/* Appends the runs that the selector matches, without duplicates. It fails if none matches. */
Status database_select(const Request *request, Store *store, const char *selector, Serials *runs);

Status database_commit(Store *store);

#endif
