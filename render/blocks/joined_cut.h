/* Cuts a joined table down to what is worth showing. */
#ifndef RENDER_BLOCKS_JOINED_CUT_H
#define RENDER_BLOCKS_JOINED_CUT_H

#include "render/blocks/joined.h"

/*
 * Shows the rows that are not minor in some run, those that a finding names, and the few that
 * differ most between the runs. Drops the columns that have no value in those rows, and the
 * rows of zero that the grids ask to hide.
 */
void joined_pick(Joined *table);

/*
 * Drops the rows that have no value in any of the columns that were chosen. IPM's MPI_Init is one,
 * if there is no room for the number of calls, because IPM does not time it.
 */
void joined_drop_blank_rows(Joined *table);

/* Hides the smallest rows until about `limit` are left. Returns false if there was no need to. */
bool joined_limit(Joined *table, size_t limit);

/* Replaces the hidden rows by one row for the rest. Returns true if the table now lacks any row. */
bool joined_fold(Joined *table);

#endif
