/*
 * Collects the contents of one job's Darshan log, and stores them. The binary reader and the text
 * reader both use it, so that they give the same figures and warnings. The reading's pool owns it.
 */
#ifndef INGEST_DARSHAN_JOB_H
#define INGEST_DARSHAN_JOB_H

#include "ingest/darshan/counters.h"
#include "ingest/reader.h"

enum { DARSHAN_RANK_LIMIT = 1 << 24, DARSHAN_PATH_LIMIT = 1 << 13 };

typedef struct {
    Reading *reading;
    Writer *writer;
    FileWriter *files;
    const char *name; /* of the input */

    /* The reader sets these. It must set `ranks` before it adds the first record. */
    const char *command, *release;
    double uid, id, started, ended, ranks, wall_seconds;
    bool has_whole_seconds; /* Before format 3.41, the run time is end - start + 1. */

    size_t records, bad_records, path_bytes;
} DarshanJob;

DarshanJob darshan_job(Reading *reading, Writer *writer);

/* Notes the path of the file with that record id. An empty path only adds the file. */
LoggedFile *darshan_file(DarshanJob *job, uint64_t id, Span path);

/* Notes the striping of one part of a file. The widest part is kept. */
void darshan_stripe(LoggedFile *file, double stripes, double stripe_bytes);

/*
 * Adds a record of a file, or of the totals over all files if `file` is NULL. `is_sound` means that
 * darshan_count() accepted all of its counters.
 */
void darshan_add(DarshanJob *job, LoggedFile *file, FileRecord record, bool is_sound);

/* Returns the size limit that the job has exceeded. Its `what` is NULL if there is none. */
SizeLimit darshan_passed_limit(const DarshanJob *job);

/* Warns that the log lacks some of the job's I/O. The text follows the name of the input. */
void darshan_lacks(DarshanJob *job, IncompleteReason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These give that warning for a Darshan module that ran out of memory, and for I/O through DAOS. */
void darshan_overflowed(DarshanJob *job, Interface interface);
void darshan_lacks_daos(DarshanJob *job);

/* Fails unless the number of ranks is one that a job can have. */
bool darshan_check_ranks(const DarshanJob *job);

void darshan_finish(DarshanJob *job);

#endif
