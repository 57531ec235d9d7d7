/*
 * Tables in aligned columns, as nsys prints them by default, among any other text. The rule below
 * a heading tells where its columns are, and an empty line ends the table:
 *
 *     Time (%)  Total Time (ns)  Name
 *     --------  ---------------  ------
 *        100.0        1,831,281  stencil
 */
#ifndef INGEST_GPU_ALIGNED_H
#define INGEST_GPU_ALIGNED_H

#include "ingest/csv/csv.h"

/* Start it as (Aligned){text_new(pool)}. */
typedef struct {
    Text previous;
    LIST(size_t) gaps; /* the characters that part the columns; none between tables */
} Aligned;

/* The headings in the start of a file, each on a line and with tabs between its cells. */
Span aligned_headings(Pool *pool, Span head);

/* As csv_next(), for a table from csv_begin(). Headings come as rows too. */
bool aligned_next(Aligned *aligned, Csv *csv);

#endif
