/*
 * One process tree's files in the folder of its job. The ranks of a job find the same folder
 * without talking to each other, and no file that another job has written is ever opened.
 */
#ifndef RECORD_JOB_FILES_H
#define RECORD_JOB_FILES_H

#include "ingest/record/facts.h"

typedef struct {
    const char *job_folder;
    const char *stem; /* the path of its files, without their endings */
    int facts_file;   /* -1 if there is no part */
    size_t facts_size;
} JobFiles;

/*
 * Takes the name in the first of LAUNCH-1, LAUNCH-2 and so on in `folder` that does not hold an
 * earlier job. Folders are made as needed. End it with job_files_close(), even after a failure.
 */
bool job_files_open(JobFiles *files, Pool *pool, const char *folder, const char *launch,
                    const char *name, Error *error);

/* The same in a job's folder that is already chosen. */
bool job_files_join(JobFiles *files, Pool *pool, const char *job_folder, const char *name,
                    Error *error);

/* Makes another file of the part. Gives a descriptor that the caller closes, or -1. */
int job_files_create(const JobFiles *files, Pool *pool, const char *ending, Error *error);

/* Replaces the facts. Room for them is reserved at the first call, in case the disk fills. */
bool job_files_write_facts(JobFiles *files, const Facts *facts, Error *error);

void job_files_close(JobFiles *files);

/*
 * Makes a new folder inside `folder` for the jobs of one set of repetitions. If that fails, it
 * gives `folder` itself, since the job must run all the same.
 */
const char *job_files_new_set(Pool *pool, const char *folder);

#endif
