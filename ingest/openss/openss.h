/*
 * Open|SpeedShop: the .openss databases of its sampling experiments, and the folders of
 * cbtfsummary.
 *
 *     database.c   opens an untrusted SQLite file safely
 *     symbols.c    turns a thread's addresses into objects, functions and lines
 *     block.c      decodes a block of samples
 *     openss.c     adds up the samples of each thread
 *     cbtf.c       finds and reads cbtfsummary's files, and summary.c stores them
 */
#ifndef INGEST_OPENSS_OPENSS_H
#define INGEST_OPENSS_OPENSS_H

#include "ingest/reader.h"

extern const Reader openss_reader, cbtf_reader;

#endif
