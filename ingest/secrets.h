/* Keeps the secrets in a job's environment out of databases and reports. */
#ifndef INGEST_SECRETS_H
#define INGEST_SECRETS_H

#include "ingest/reader.h"

/*
 * Stores NAME=VALUE. The name is always stored, and the value only if it is safe or under
 * --keep-env.
 */
void store_variable(Writer *writer, const IngestOptions *options, const char *assignment);

#endif
