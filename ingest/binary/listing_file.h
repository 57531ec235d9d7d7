/* Saves a listing as text beside the samples, and reads it back. docs/record.md has the format. */
#ifndef INGEST_BINARY_LISTING_FILE_H
#define INGEST_BINARY_LISTING_FILE_H

#include "base/stream.h"
#include "base/text.h"
#include "ingest/binary/listing.h"

void listing_write(const Listing *listing, Text *text);

/*
 * Reads a saved listing, and adds the modules and routines that `listing` lacks. `name` is used in
 * messages.
 */
bool listing_read(Listing *listing, Stream *stream, const char *name, Error *error);

#endif
