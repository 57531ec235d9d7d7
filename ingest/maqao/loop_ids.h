/*
 * Assigns numbers to the loops that a user's own table calls by name, such as "L7" or
 * "sweep_outer".
 */
#ifndef INGEST_MAQAO_LOOP_IDS_H
#define INGEST_MAQAO_LOOP_IDS_H

#include "ingest/csv/csv.h"

/* Initialise it as (LoopIds){{pool}, {pool}}. */
typedef struct {
    Interner names, taken;
    LIST(double) numbers; /* indexed by the number in `names` */
    LIST(bool) is_named;  /* indexed by the number in `taken` */
    double last;          /* the last number that was generated for a name */
} LoopIds;

/*
 * Returns the loop number in a cell, or MISSING if the cell is empty. A name gets the number that
 * it ends in if that is free, and otherwise the next free one. A failure is recorded in the Csv.
 */
double loop_id(LoopIds *ids, Csv *csv, size_t column);

/* Returns the cell if it is a name rather than a number, and otherwise NULL. */
const char *loop_id_name(const Csv *csv, size_t column);

#endif
