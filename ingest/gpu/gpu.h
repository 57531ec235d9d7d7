/*
 * The summary tables of GPU profilers. They differ only in their words:
 *
 *     nsys.c, rocprof.c   each tool's headings, file names and kinds of rows
 *     tables.c            reads the tables of a bundle's files
 *     aligned.c           parts the lines of those that are not CSV
 *     columns.c           finds and reads their figures
 *     combine.c           makes one list of them, in which nothing counts twice
 */
#ifndef INGEST_GPU_GPU_H
#define INGEST_GPU_GPU_H

#include "ingest/reader.h"

extern const Reader nsys_reader, rocprof_reader;

#endif
