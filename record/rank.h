/* Works out which rank of which job this process is, from the variables that its launcher set. */
#ifndef RECORD_RANK_H
#define RECORD_RANK_H

#include "base/number.h"

typedef struct {
    double rank;  /* MISSING if no launcher started this process as one of several */
    double ranks; /* may be MISSING */

    /*
     * A file name that is the same in all ranks of this launch, and seldom the same in another
     * launch.
     */
    const char *launch;
} RankIdentity;

RankIdentity rank_identity(Pool *pool);

/* Returns the batch system's id of the job, or NULL outside a batch job. */
const char *batch_job_id(void);

#endif
