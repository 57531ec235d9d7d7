/*
 * Reads the data that store/embed/pack.h writes. A page may come from anyone, so its data is not
 * trusted.
 */
#ifndef STORE_EMBED_UNPACK_H
#define STORE_EMBED_UNPACK_H

#include "base/stream.h"
#include "store/store.h"

/*
 * Loads the lines into a temporary store of the format that they declare, validates it, and
 * migrates it like any database of that format. The runs have labels and tags but no ids, and each
 * source has a digest. `name` is used in messages. Close the result with store_close().
 */
Store *embedded_unpack(Stream *lines, const char *name, Error *error);

#endif
