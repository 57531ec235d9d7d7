/* The folder that ONE View writes, in each of its layouts since 2.12. Any file may be missing. */
#ifndef INGEST_MAQAO_EXPERIMENT_H
#define INGEST_MAQAO_EXPERIMENT_H

#include "ingest/maqao/profile.h"

/*
 * Returns the runs in the folder, as "run_0" and so on. The list is empty if the folder is not an
 * experiment.
 */
Strings experiment_runs(Pool *pool, const char *folder);

/*
 * Reads the run that the bundle's part names. A damaged file gives a warning, and the rows before
 * the damage are kept.
 */
void experiment_read(Profile *profile);

#endif
