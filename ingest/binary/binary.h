/*
 * Adds what the executables say to a profile of samples: source lines, loops and compiler flags.
 *
 *     samples + executables -> inspect_binaries() -> a Listing -> write_listed_code() -> the store
 *
 * Only the first step needs the executables, libdw and objdump. A Listing can be saved between the
 * two (listing_file.h).
 */
#ifndef INGEST_BINARY_BINARY_H
#define INGEST_BINARY_BINARY_H

#include "ingest/binary/listing.h"
#include "store/write/samples/samples.h"

/*
 * Lists the hottest functions of the user's own code. A file is used only if it has the build id
 * that the samples give. Where they give none, it must be unchanged since `started`, the Unix time
 * at which the job began on this host; with MISSING for that, it is not used.
 */
void inspect_binaries(Listing *listing, Samples *samples, double started);

/* The width of this host's widest vector registers; MISSING if it cannot be told. */
double host_vector_bits(void);

/* Whether this host has that name, or that model of processor. Either may be NULL. */
bool is_like_this_host(const char *name, const char *processor);

/* Call it after samples_finish(). Source text is read only from `source_folder`, which may be NULL.
 */
void write_listed_code(Writer *writer, const Listing *listing, Samples *samples,
                       const char *source_folder);

#endif
