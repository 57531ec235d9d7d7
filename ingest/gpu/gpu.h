/*
 * The summary tables of GPU profilers. The tools differ only in their headings and names:
 *
 *     nsys.c, rocprof.c   each tool's headings, file names and kinds of rows
 *     tables.c            reads the tables of a bundle's files
 *     aligned.c           splits the lines of tables that are not CSV
 *     columns.c           finds and reads their figures
 *     combine.c           merges the tables into one list, in which nothing counts twice
 */
#ifndef INGEST_GPU_GPU_H
#define INGEST_GPU_GPU_H

#include "ingest/reader.h"

extern const Reader nsys_reader, rocprof_reader;

#endif
