/*
 * Reads the data that store/embed/pack.h writes. A page may come from anyone, so its data is not
 * trusted.
 */
#ifndef STORE_EMBED_UNPACK_H
#define STORE_EMBED_UNPACK_H

#include "base/stream.h"
#include "store/store.h"

/*
 * Loads the lines into a temporary store of their own format, validates it, and migrates it as a
 * database of that format would be. The runs have labels and tags but no ids, and each source has
 * a digest. `name` is for messages. End the store with store_close().
 */
Store *embedded_unpack(Stream *lines, const char *name, Error *error);

#endif
