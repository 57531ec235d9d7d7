/*
 * Runs a job and leaves its part of a folder: what the system knows of it, and perf's samples.
 *
 * The job comes first. It gets this process's standard streams, descriptors, environment and
 * signals, and it runs to its end whatever happens to the recording. docs/record.md tells more.
 */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "ingest/record/facts.h"

typedef struct {
    Strings words;
    const char *folder; /* of any number of jobs */
    bool joins_folder;  /* `folder` is instead that of this job, and its launcher made it */
    double hertz;       /* 0 leaves the rate to hpcbrief */
    bool keeps_environment, finds_source_lines;
} RecordPlan;

typedef struct {
    const char *job_folder; /* NULL if nothing could be written */
    const char *part;       /* the name of its files in that folder */
    Facts facts;
    bool has_saved_facts; /* Without them the folder cannot be reported. */
    int status;           /* as wait() gives it */
    int start_error;      /* the errno with which the program could not be started, or 0 */
    const char *problem;  /* with the folder; NULL if there was none */
} Recorded;

/*
 * Under mpirun or srun each rank is recorded, by this same program, and the result is the
 * launcher's. Fails only if the job was not started. The process must have one thread, and must
 * survive SIGPIPE.
 */
bool record_job(Pool *pool, const RecordPlan *plan, Recorded *recorded, Error *error);

/* For a job whose facts could not be saved: writes them to `folder`, which becomes its folder. */
void record_save_elsewhere(Pool *pool, Recorded *recorded, const char *folder);

#endif
