/*
 * Keeps secrets from leaving a database.
 *
 * The secrets of a command line never enter one: the writer and the migration to format 2 remove
 * them. Environment values can be there, through --keep-env or an earlier release. So a store that
 * is opened for reading withholds every value that base/environment.h does not know to be safe.
 */
#ifndef STORE_SECRETS_H
#define STORE_SECRETS_H

#include "store/store.h"

/* Defines the SQL function without_secrets(text), for migrations. */
void secrets_define_function(Store *store);

/* From now on, the table `property` cannot be written, and has NULL for the withheld values. */
void secrets_withhold_environment(Store *store);

/* Shows all values after all, for --keep-env. No query may be under way. */
void secrets_show_environment(Store *store);

#endif
