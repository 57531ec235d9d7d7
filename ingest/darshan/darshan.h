/* Darshan 3's logs, and the text that darshan-parser makes of them. See docs/mpi.md. */
#ifndef INGEST_DARSHAN_DARSHAN_H
#define INGEST_DARSHAN_DARSHAN_H

#include "ingest/reader.h"

extern const Reader darshan_reader, darshan_text_reader;

#endif
