/* The contents of the regions of a binary Darshan log: the job, the names, and the modules. */
#ifndef INGEST_DARSHAN_RECORDS_H
#define INGEST_DARSHAN_RECORDS_H

#include "ingest/darshan/job.h"
#include "ingest/darshan/region.h"

typedef struct {
    DarshanJob job;
    RegionReader *region;
    int format; /* 341 for 3.41 */
    bool is_big_endian;
} BinaryLog;

/* Decodes an unsigned number of `size` bytes, in the log's byte order. */
uint64_t darshan_number(const BinaryLog *log, const char *bytes, size_t size);

/*
 * Each of these reads the open region. It returns false if the region ends in the middle of a
 * record, if a record is impossible, or if the job has exceeded a size limit.
 */
bool darshan_read_job(BinaryLog *log);
bool darshan_read_names(BinaryLog *log);
bool darshan_read_module(BinaryLog *log, Interface interface, uint64_t version);
bool darshan_read_stripes(BinaryLog *log, uint64_t version);

#endif
