/* The reader of the folders that `hpcbrief record` leaves. docs/record.md describes the format. */
#ifndef INGEST_RECORD_READER_H
#define INGEST_RECORD_READER_H

#include "ingest/reader.h"

extern const Reader record_reader;

#endif
