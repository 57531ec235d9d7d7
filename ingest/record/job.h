/* The facts of all parts of one recorded job. They live in the reading's pool. */
#ifndef INGEST_RECORD_JOB_H
#define INGEST_RECORD_JOB_H

#include "ingest/reader.h"
#include "ingest/record/facts.h"

typedef struct {
    Facts facts;
    const char *samples_path; /* NULL if it has no samples */
} JobPart;

typedef struct {
    LIST(JobPart) parts;   /* at least one, by rank */
    const Facts *launcher; /* NULL unless hpcbrief started one */
} RecordedJob;

/* Reads the facts in the bundle's folder. Where no rank left any, the launcher stands for the job.
 */
bool job_read(Reading *reading, RecordedJob *job);

/* Marks the run as incomplete if the job failed or did not end, and warns of missing samples. */
void job_write_outcome(const RecordedJob *job, Writer *writer, const char *label);

/* Writes the tables of store/schema/15-usage.sql, and their sums. It follows the samples. */
void job_write_usage(const RecordedJob *job, Writer *writer);

#endif
