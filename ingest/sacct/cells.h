/* Parses the values in sacct's text. Any other text, such as UNLIMITED, gives MISSING. */
#ifndef INGEST_SACCT_CELLS_H
#define INGEST_SACCT_CELLS_H

#include "base/number.h"

/* Converts [D-]HH:MM:SS or MM:SS.mmm to seconds. */
double slurm_duration(Span text);

/*
 * Parses a size or a count. A suffix K, M, G, T or P is a power of 1,024, and a number without one
 * is multiplied by `bare_unit`.
 */
double slurm_amount(Span text, double bare_unit);

/* Converts a date to Unix time. The text has no zone, so it is read as UTC. */
double slurm_date(Span text);

/*
 * Returns the value of `name` in a list such as "cpu=8,mem=4000M". The result is empty if the list
 * lacks that name or was truncated.
 */
Span slurm_resource(Span list, const char *name);

#endif
