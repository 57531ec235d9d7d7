/*
 * Keeps secrets from leaving a database.
 *
 * Secrets in a command line never enter a database, because the writer and the migration to format
 * 2 remove them. Environment values can be stored, through --keep-env or by an earlier release. So
 * a store that is opened for reading withholds every value that base/environment.h does not know to
 * be safe.
 */
#ifndef STORE_SECRETS_H
#define STORE_SECRETS_H

#include "store/store.h"

/* Defines the SQL function without_secrets(text), for migrations. */
void secrets_define_function(Store *store);

/* Makes the table `property` read-only, with NULL in place of each withheld value. */
void secrets_withhold_environment(Store *store);

/* Shows the withheld values again, for --keep-env. No query may be in progress. */
void secrets_show_environment(Store *store);

#endif
