/*
 * Tables in aligned columns, as nsys prints them by default, among any other text. The line of
 * dashes below a heading tells where its columns are, and an empty line ends the table:
 *
 *     Time (%)  Total Time (ns)  Name
 *     --------  ---------------  ------
 *        100.0        1,831,281  stencil
 */
#ifndef INGEST_GPU_ALIGNED_H
#define INGEST_GPU_ALIGNED_H

#include "ingest/csv/csv.h"

/* Initialise it as (Aligned){text_new(pool)}. */
typedef struct {
    Text previous;
    LIST(size_t) gaps; /* the positions of the gaps between columns; empty between tables */
} Aligned;

/* Returns the headings in the start of a file, one to a line, with tabs between the cells. */
Span aligned_headings(Pool *pool, Span head);

/* Like csv_next(), for a table started with csv_begin(). Headings are returned as rows too. */
bool aligned_next(Aligned *aligned, Csv *csv);

#endif
