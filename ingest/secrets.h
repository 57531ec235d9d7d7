/* Keeps the secrets in a job's environment out of databases and reports. */
#ifndef INGEST_SECRETS_H
#define INGEST_SECRETS_H

#include "ingest/reader.h"

/* Whether a variable bears on performance, and its name suggests no secret. */
bool variable_is_safe(const char *name);

/* Stores NAME=VALUE: the name always, the value if it is safe or the user asked for all. */
void store_variable(Writer *writer, const IngestOptions *options, const char *assignment);

#endif
