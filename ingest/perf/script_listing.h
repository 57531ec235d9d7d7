/*
 * Lists the code that was sampled in a file of `perf script` output, while the binaries are still
 * available.
 */
#ifndef INGEST_PERF_SCRIPT_LISTING_H
#define INGEST_PERF_SCRIPT_LISTING_H

#include "base/error.h"
#include "ingest/binary/listing.h"

/* The job must have run on this host. `started` is the Unix time at which it began. */
bool list_script(Listing *listing, const char *path, double started, Error *error);

#endif
