/* Names of functions from tools that record whole declarations. */
#ifndef INGEST_SIGNATURE_H
#define INGEST_SIGNATURE_H

#include "base/span.h"

/*
 * "virtual int Grid::solve(int) const" is "Grid::solve(int) const", as a demangler would write it.
 * Text that is no declaration stays whole. The result points into `declaration`.
 */
Span without_return_type(Span declaration);

#endif
