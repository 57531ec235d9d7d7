/*
 * Groups the rank files of one job into one side of a comparison, after the shell has expanded a
 * pattern such as before-rank*.txt into many operands.
 */
#ifndef CLI_RANK_SIDES_H
#define CLI_RANK_SIDES_H

#include "cli/command.h"

/*
 * Leaves only the first rank file of each job among the operands, and lists the rest in
 * request->further_ranks. Nothing changes under --each. Nothing changes either if fewer than
 * `least_sides` operands would remain, but a warning and the comparison then say that the files
 * are of one job.
 */
void rank_sides_gather(Request *request, size_t least_sides);

#endif
