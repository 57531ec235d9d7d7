/* Tells whether a table of loops and a table of functions can describe the same program. */
#ifndef INGEST_MAQAO_SHARED_FUNCTIONS_H
#define INGEST_MAQAO_SHARED_FUNCTIONS_H

#include "ingest/reader.h"

/*
 * True if both tables name functions, and no loop lies in one of the functions that are listed.
 * A table that cannot be read twice, or at all, gives false; its reader reports any fault.
 */
bool tables_share_no_function(const Input *loops, const Input *functions);

#endif
