/* The folder that ONE View writes, in each of its layouts since 2.12. Any file may be missing. */
#ifndef INGEST_MAQAO_EXPERIMENT_H
#define INGEST_MAQAO_EXPERIMENT_H

#include "ingest/maqao/profile.h"

/* The runs in the folder, as "run_0" and so on; none if it is no experiment. */
Strings experiment_runs(Pool *pool, const char *folder);

/* Reads the run that is the bundle's part. A damaged file gives a warning, and its sound rows. */
void experiment_read(Profile *profile);

#endif
