/* Keeps the secrets in a job's environment out of databases and reports. */
#ifndef INGEST_SECRETS_H
#define INGEST_SECRETS_H

#include "ingest/reader.h"

/* Stores NAME=VALUE: the name always, and the value if it is safe or the user asked for all. */
void store_variable(Writer *writer, const IngestOptions *options, const char *assignment);

#endif
