/*
 * Reads the facts of all parts of one recorded job, and stores them. The reading's pool owns them.
 */
#ifndef INGEST_RECORD_JOB_H
#define INGEST_RECORD_JOB_H

#include "ingest/reader.h"
#include "ingest/record/facts.h"

typedef struct {
    Facts facts;
    const char *samples_path; /* NULL if it has no samples */
} JobPart;

typedef struct {
    LIST(JobPart) parts;   /* at least one, in rank order */
    const Facts *launcher; /* NULL unless hpcbrief started one */
} RecordedJob;

/*
 * Reads the facts in the bundle's folder. If no rank saved any, the launcher's facts become the
 * only part, without their resource usage.
 */
bool job_read(Reading *reading, RecordedJob *job);

/* Marks the run as incomplete if the job failed or did not end, and warns of missing samples. */
void job_write_outcome(const RecordedJob *job, Writer *writer, const char *label);

/*
 * Writes the tables of store/schema/15-usage.sql, and their sums. Call it after the samples are
 * stored, because it links its rows to their threads and corrects those.
 */
void job_write_usage(const RecordedJob *job, Writer *writer);

#endif
