/*
 * Manages the files of one part of a recording. A part is one process tree, such as a rank. The
 * ranks of a job find the same folder without communicating. No file that another job has written
 * is ever opened.
 */
#ifndef RECORD_JOB_FILES_H
#define RECORD_JOB_FILES_H

#include "ingest/record/facts.h"

typedef struct {
    const char *job_folder;
    const char *stem;  /* the path of its files, without their endings */
    int facts_file;    /* -1 if the file could not be created, or is closed */
    size_t facts_size; /* the bytes that are reserved in that file */
} JobFiles;

/*
 * Creates the part `name` in the first of the subfolders LAUNCH-1, LAUNCH-2 and so on that does not
 * hold an earlier job. Folders are created as needed. Call job_files_close() afterwards, even after
 * a failure.
 */
bool job_files_open(JobFiles *files, Pool *pool, const char *folder, const char *launch,
                    const char *name, Error *error);

/* Does what job_files_open() does, but in a job folder that has already been chosen. */
bool job_files_join(JobFiles *files, Pool *pool, const char *job_folder, const char *name,
                    Error *error);

/* Creates another file of the part. Returns a descriptor that the caller must close, or -1. */
int job_files_create(const JobFiles *files, Pool *pool, const char *ending, Error *error);

/*
 * Replaces the saved facts. Spare space is reserved for later calls, in case the disk fills up. If
 * the facts no longer fit, they are saved without the list of threads.
 */
bool job_files_write_facts(JobFiles *files, const Facts *facts, Error *error);

void job_files_close(JobFiles *files);

/*
 * Creates a folder inside `folder` for one set of repetitions, and returns its path. If that fails,
 * it returns `folder` itself, because the job must still run.
 */
const char *job_files_new_set(Pool *pool, const char *folder);

#endif
