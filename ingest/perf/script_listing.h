/* Lists the code that the samples of a text of perf script fell in, while its binaries are at hand.
 */
#ifndef INGEST_PERF_SCRIPT_LISTING_H
#define INGEST_PERF_SCRIPT_LISTING_H

#include "base/error.h"
#include "ingest/binary/listing.h"

/* The job must have run on this host, from the Unix time `started` on. */
bool list_script(Listing *listing, const char *path, double started, Error *error);

#endif
