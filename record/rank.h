/* Which rank of which job this process is, by what its launcher left in the environment. */
#ifndef RECORD_RANK_H
#define RECORD_RANK_H

#include "base/number.h"

typedef struct {
    double rank;  /* MISSING if no launcher started this process as one of several */
    double ranks; /* may be MISSING */

    /* A file name that all ranks of this launch arrive at. Another launch seldom has the same. */
    const char *launch;
} RankIdentity;

RankIdentity rank_identity(Pool *pool);

/* The batch system's id of the job; NULL outside one. */
const char *batch_job_id(void);

#endif
