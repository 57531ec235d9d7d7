/* The tables of likwid-perfctr and likwid-mpirun, as text or CSV. See docs/counters.md. */
#ifndef INGEST_LIKWID_LIKWID_H
#define INGEST_LIKWID_LIKWID_H

#include "ingest/reader.h"

extern const Reader likwid_reader;

#endif
