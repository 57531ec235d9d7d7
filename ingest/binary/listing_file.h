/* A listing as text, in which it travels beside the samples. docs/loops.md has the format. */
#ifndef INGEST_BINARY_LISTING_FILE_H
#define INGEST_BINARY_LISTING_FILE_H

#include "base/stream.h"
#include "base/text.h"
#include "ingest/binary/listing.h"

void listing_write(const Listing *listing, Text *text);

/* Adds the modules and routines that the listing lacks. `name` is for messages. */
bool listing_read(Listing *listing, Stream *stream, const char *name, Error *error);

#endif
