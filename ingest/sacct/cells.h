/* The values in sacct's text. Each is missing if the text is anything else, such as UNLIMITED. */
#ifndef INGEST_SACCT_CELLS_H
#define INGEST_SACCT_CELLS_H

#include "base/number.h"

/* Seconds, from [D-]HH:MM:SS or MM:SS.mmm. */
double slurm_duration(Span text);

/* A size or a count, with K, M, G, T or P for a power of 1,024. A bare one is in `bare_unit`. */
double slurm_amount(Span text, double bare_unit);

/* Unix time. The text has no zone, so it is taken for UTC. */
double slurm_date(Span text);

/* The value of a name in a list such as cpu=8,mem=4000M; empty if the list lacks it or was cut. */
Span slurm_resource(Span list, const char *name);

#endif
