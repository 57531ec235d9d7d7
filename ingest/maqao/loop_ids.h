/* Numbers for the loops that a table of the user's own calls "L7" or "sweep_outer". */
#ifndef INGEST_MAQAO_LOOP_IDS_H
#define INGEST_MAQAO_LOOP_IDS_H

#include "ingest/csv/csv.h"

/* Start it as (LoopIds){{pool}, {pool}}. */
typedef struct {
    Interner names, taken;
    LIST(double) numbers; /* by name */
    LIST(bool) is_named;  /* by taken number */
    double last;          /* that was counted off for a name */
} LoopIds;

/*
 * The number in a cell; MISSING if it is empty. A name gets the number that it ends in if that is
 * free, and else the next free one. A failure stays in the Csv.
 */
double loop_id(LoopIds *ids, Csv *csv, size_t column);

/* The cell if it is a name; else NULL. */
const char *loop_id_name(const Csv *csv, size_t column);

#endif
