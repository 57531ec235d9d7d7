/*
 * A content hash that is several times as fast as a CRC. It is not cryptographic, so it does not
 * resist forgery. Run ids are derived from it, so its values must never change, and must be the
 * same on every machine.
 */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <stdint.h>

#include "base/span.h"

enum { DIGEST_LANES = 4, DIGEST_BLOCK = DIGEST_LANES * sizeof(uint64_t) };

typedef struct {
    uint64_t hash, length;
} Digest;

/* The state of a digest whose content arrives in parts. Initialise it to zero. */
typedef struct {
    uint64_t lanes[DIGEST_LANES], length;
} Digester;

/* Every part but the last must be a whole number of DIGEST_BLOCKs. */
void digester_add(Digester *digester, Span part);

Digest digester_result(const Digester *digester);

Digest digest_of(Span content);

#endif
