/*
 * IPM's XML logs, versions 0.98 and 2.x. IPM escapes nothing and its logs are often truncated, so a
 * log is never parsed whole:
 *
 *     split.c      cuts it into pieces, one for each rank, and repairs their text
 *     task.c       has libxml2 parse one piece strictly; several pieces are parsed at once
 *     elements.c   copies the contents of each element into a Task
 *     entry.c      reads the plain lines of hash entries, which are most of a log, without libxml2
 *     job.c        stores what is known of the job, and decides which ranks belong to it
 *     rank.c       stores one rank's times, calls, counters and events
 */
#ifndef INGEST_IPM_IPM_H
#define INGEST_IPM_IPM_H

#include "ingest/reader.h"

extern const Reader ipm_reader;

#endif
