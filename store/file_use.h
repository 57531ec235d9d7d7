/* What was done to one file through one interface. This is a row of the table file_use. */
#ifndef STORE_FILE_USE_H
#define STORE_FILE_USE_H

#include "base/number.h"

/*
 * MPI-IO calls POSIX, so the same bytes appear under both interfaces. The bytes of the C library's
 * streams appear only under STDIO.
 */
typedef enum { INTERFACE_POSIX, INTERFACE_MPIIO, INTERFACE_STDIO, INTERFACE_COUNT } Interface;

/* Returns the name under which the interface is stored. */
const char *interface_name(Interface interface);

/* Returns the interface with that name, or INTERFACE_COUNT if there is none. */
Interface interface_named(const char *name);

/* Counts and times are sums over the ranks. Whatever the tool does not count is MISSING. */
typedef struct {
    double ranks; /* the number of ranks that opened the file */
    double opens, seeks, stats, syncs;
    double reads, writes;
    double independent, collective; /* MPI-IO requests that are known to be of each kind */
    double sequential;              /* requests that began past the end of the one before */
    double misaligned;              /* requests that did not begin at a multiple of the alignment */
    double read_bytes, written_bytes;
    double read_seconds, write_seconds, metadata_seconds;

    double last_byte; /* the highest offset that was read or written */
    double alignment_bytes;
    /* The most frequent request size, and a lower bound on the requests of that size. */
    double usual_bytes, usual_requests;
    double slowest_rank, slowest_seconds, slowest_bytes;
} FileUse;

/*
 * FILE_USE_COLUMNS lists the figures by their SQL names. FILE_USE_FIGURES applies a macro to each
 * figure, in the same order.
 */
#define FILE_USE_COLUMNS                                                                       \
    "ranks, opens, seeks, stats, syncs, reads, writes, independent, collective, sequential,"   \
    " misaligned, read_bytes, written_bytes, read_seconds, write_seconds, metadata_seconds,"   \
    " last_byte, alignment_bytes, usual_bytes, usual_requests, slowest_rank, slowest_seconds," \
    " slowest_bytes"
#define FILE_USE_FIGURES(EACH_FIGURE, use)                                                        \
    EACH_FIGURE((use).ranks), EACH_FIGURE((use).opens), EACH_FIGURE((use).seeks),                 \
        EACH_FIGURE((use).stats), EACH_FIGURE((use).syncs), EACH_FIGURE((use).reads),             \
        EACH_FIGURE((use).writes), EACH_FIGURE((use).independent), EACH_FIGURE((use).collective), \
        EACH_FIGURE((use).sequential), EACH_FIGURE((use).misaligned),                             \
        EACH_FIGURE((use).read_bytes), EACH_FIGURE((use).written_bytes),                          \
        EACH_FIGURE((use).read_seconds), EACH_FIGURE((use).write_seconds),                        \
        EACH_FIGURE((use).metadata_seconds), EACH_FIGURE((use).last_byte),                        \
        EACH_FIGURE((use).alignment_bytes), EACH_FIGURE((use).usual_bytes),                       \
        EACH_FIGURE((use).usual_requests), EACH_FIGURE((use).slowest_rank),                       \
        EACH_FIGURE((use).slowest_seconds), EACH_FIGURE((use).slowest_bytes)

/* Returns a FileUse whose figures are all missing. */
FileUse file_use_unknown(void);

/* Adds `part` to `sum`. The part may be for other ranks of the same file, or for another file. */
void file_use_add(FileUse *sum, const FileUse *part);

static inline double file_use_requests(const FileUse *use)
{
    return add_known(use->reads, use->writes);
}

static inline double file_use_bytes(const FileUse *use)
{
    return add_known(use->read_bytes, use->written_bytes);
}

static inline double file_use_seconds(const FileUse *use)
{
    return add_known(add_known(use->read_seconds, use->write_seconds), use->metadata_seconds);
}

#endif
