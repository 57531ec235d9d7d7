/* Tells whether a table of loops and a table of functions can describe the same program. */
#ifndef INGEST_MAQAO_SHARED_FUNCTIONS_H
#define INGEST_MAQAO_SHARED_FUNCTIONS_H

#include "ingest/reader.h"

/*
 * Returns true if both tables name functions, and none of the loops is in one of the listed
 * functions. Returns false if a table cannot be read, or can be read only once, as from a pipe.
 * Errors are left for the table's reader to report.
 */
bool tables_share_no_function(const Input *loops, const Input *functions);

#endif
