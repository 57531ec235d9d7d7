/* Decides whether the sources of two runs can come from one execution of one program. */
#ifndef INGEST_EVIDENCE_H
#define INGEST_EVIDENCE_H

#include "store/source_facts.h"

/*
 * The reason for thinking that two runs are one. The weaker it is, the more their sources must
 * agree.
 */
typedef enum {
    EVIDENCE_JOB_ID,      /* they carry the same job id */
    EVIDENCE_NAMED,       /* the user named them together, or their files are named alike */
    EVIDENCE_FOLDER,      /* they are merely in the same folder */
    EVIDENCE_STORED_NAME, /* one is named like a file that an earlier command stored */
} Evidence;

/*
 * Whether the two lists of sources may be joined. Different programs, job ids or users always rule
 * that out. So do two measurements of the same kind, unless a job id shows that they belong to one
 * job.
 */
bool evidence_allows(Pool *pool, Evidence evidence, SourceFactsList a, SourceFactsList b);

/* Whether any of the sources says which program ran. A shell script does not count. */
bool evidence_names_program(Pool *pool, SourceFactsList sources);

#endif
