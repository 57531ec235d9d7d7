/* Reads a report that was made with --embed-data, and restores the runs in it. */
#ifndef INGEST_PAGE_PAGE_H
#define INGEST_PAGE_PAGE_H

#include "ingest/reader.h"

extern const Reader page_reader;

#endif
