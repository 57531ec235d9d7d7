/* Extracts function names from the full declarations that some tools record. */
#ifndef INGEST_SIGNATURE_H
#define INGEST_SIGNATURE_H

#include "base/span.h"

/*
 * Turns "virtual int Grid::solve(int) const" into "Grid::solve(int) const", as a demangler would
 * write it. Text that is not a declaration is returned unchanged. The result points into
 * `declaration`.
 */
Span without_return_type(Span declaration);

#endif
