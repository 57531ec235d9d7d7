/*
 * mpiP's text reports, verbose and concise. A report is laid out by call site and the store by
 * rank, so it is read whole before anything is written:
 *
 *     parse.c   takes in the lines of one report, and rows.c the rows of each section
 *     sites.c   joins the sites that are one place in the program, and stores them
 *     ranks.c   stores the ranks and their calls
 */
#ifndef INGEST_MPIP_MPIP_H
#define INGEST_MPIP_MPIP_H

#include "ingest/reader.h"

extern const Reader mpip_reader;

#endif
