/*
 * Runs a job, and saves its resource usage and perf's samples in a folder.
 *
 * The job takes priority over the recording. It gets this process's standard streams, descriptors,
 * environment and signals, and it keeps running if perf fails or the disk fills up. It is killed if
 * this process dies. See docs/record.md.
 */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "ingest/record/facts.h"

typedef struct {
    Strings words;      /* the job's command line */
    const char *folder; /* the folder in which each job gets a subfolder */
    bool joins_folder;  /* `folder` is this job's own, and its launcher has created it. */
    double hertz;       /* the sampling rate; 0 lets hpcbrief choose it */
    bool keeps_environment, finds_source_lines;
} RecordPlan;

typedef struct {
    const char *job_folder; /* NULL if nothing could be written */
    const char *part;       /* the name of its files in that folder, such as "rank-0" */
    Facts facts;
    bool has_saved_facts; /* Without them the folder cannot be reported. */
    int status;           /* as wait() gives it */
    int start_error;      /* the errno with which the program could not be started, or 0 */
    const char *problem;  /* what went wrong with the folder; or NULL */
} Recorded;

/*
 * Runs and records a job. If the command is a launcher such as mpirun, a further hpcbrief process
 * records each rank, and `recorded` describes only the launcher. This fails only if the job was not
 * started. The calling process must have a single thread, and must survive SIGPIPE.
 */
bool record_job(Pool *pool, const RecordPlan *plan, Recorded *recorded, Error *error);

/*
 * Saves the facts of a job in `folder`, after they could not be saved in the usual place. That
 * folder then becomes the job's folder.
 */
void record_save_elsewhere(Pool *pool, Recorded *recorded, const char *folder);

#endif
