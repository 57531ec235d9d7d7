/* Stores the runs of a parcel (store/embed/pack.h), which may be anyone's and is not believed. */
#ifndef INGEST_PAGE_UNPACK_H
#define INGEST_PAGE_UNPACK_H

#include "ingest/reader.h"

/* Gives the reading a writer and an origin for each source. `name` is for messages. */
bool unpack_parcel(Reading *reading, Stream *lines, const char *name);

#endif
