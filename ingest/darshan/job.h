/*
 * One job's Darshan log on its way into the store. The binary and the text reader both fill one, so
 * that they give the same figures and the same warnings. It lives in the reading's pool.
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

    /* For the reader to set. The ranks must be known before the first record. */
    const char *command, *release;
    double uid, id, started, ended, ranks, wall_seconds;
    bool has_whole_seconds; /* Before format 3.41, the run time is end less start, plus one. */

    size_t records, bad_records, path_bytes;
} DarshanJob;

DarshanJob darshan_job(Reading *reading, Writer *writer);

/* Notes the path of the file with that record id. An empty path only adds the file. */
LoggedFile *darshan_file(DarshanJob *job, uint64_t id, Span path);

/* Notes the striping of one part of a file. The widest part is kept. */
void darshan_stripe(LoggedFile *file, double stripes, double stripe_bytes);

/* Adds a record of a file, or the totals for NULL. `is_sound` says that no counter was refused. */
void darshan_add(DarshanJob *job, LoggedFile *file, FileRecord record, bool is_sound);

/* Names the limit that the job has passed. Its `what` is NULL if there is none. */
SizeLimit darshan_passed_limit(const DarshanJob *job);

/* Warns that the log lacks some of the job's I/O. The text follows the name of the input. */
void darshan_lacks(DarshanJob *job, IncompleteReason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same for a module that ran out of memory, and for I/O that went to DAOS. */
void darshan_overflowed(DarshanJob *job, Interface interface);
void darshan_lacks_daos(DarshanJob *job);

/* Fails unless the number of ranks is one that a job can have. */
bool darshan_check_ranks(const DarshanJob *job);

void darshan_finish(DarshanJob *job);

#endif
