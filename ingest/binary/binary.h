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
 * Adds the hottest functions of the user's own code to the listing. A file is used only if it has
 * the build id that the samples give. If they give none, the file must be unchanged since
 * `started`, the Unix time at which the job began on this host. If that is MISSING too, the file is
 * not used.
 */
void inspect_binaries(Listing *listing, Samples *samples, double started);

/* Returns the width in bits of this host's widest vector registers, or MISSING if it is unknown. */
double host_vector_bits(void);

/* Whether this host has that name, or that model of processor. Either may be NULL. */
bool is_like_this_host(const char *name, const char *processor);

/*
 * Stores the listing's lines, loops and flags. Call it after samples_finish(). Source text is read
 * only from `source_folder`, which may be NULL.
 */
void write_listed_code(Writer *writer, const Listing *listing, Samples *samples,
                       const char *source_folder);

#endif
