/* Slurm's accounting, as `sacct` prints it in text or JSON. Each job that has started is a run. */
#ifndef INGEST_SACCT_SACCT_H
#define INGEST_SACCT_SACCT_H

#include "ingest/reader.h"

extern const Reader sacct_reader;

#endif
