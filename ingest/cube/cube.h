/*
 * Cube 4 files (.cubex), which Score-P and Scalasca write. One is a tar archive of a description
 * and a matrix for each metric, with a row for each call path and a column for each thread:
 *
 *     archive.c   finds the members, and reads any part of them
 *     anchor.c    reads the description, anchor.xml
 *     matrix.c    reads one row of a metric
 *     cube.c      hands the rows to store/write/timers/
 */
#ifndef INGEST_CUBE_CUBE_H
#define INGEST_CUBE_CUBE_H

#include "ingest/reader.h"

extern const Reader cube_reader;

#endif
