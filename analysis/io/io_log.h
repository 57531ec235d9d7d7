/*
 * What an I/O profiler logged of a run, by file and by rank. The run owns all of it.
 *
 * A file's time is that of the interfaces which the program called itself. Of a file that all ranks
 * opened, a tool may keep only the sum and the slowest rank. The other ranks are then taken to have
 * equal parts of the rest.
 */
#ifndef ANALYSIS_IO_IO_LOG_H
#define ANALYSIS_IO_IO_LOG_H

#include "analysis/run.h"
#include "store/file_use.h"

typedef struct {
    double least_bytes, most_bytes; /* The last range has no upper end. */
    double requests;
} SizeRange;

typedef struct {
    const char *name; /* NULL if it is not known, and for totals over all files */
    bool is_total, is_stream;
    int64_t mount; /* 0 if it is on none */
    double stripes, stripe_bytes;
    const FileUse *uses[INTERFACE_COUNT]; /* NULL for an interface that was not used */
    LIST(SizeRange) posix_sizes;

    /* Times, requests and ranks are those of the program's own calls. Bytes are counted once. */
    FileUse own;

    /* What the file takes of the time of the mean rank, and of the run's slowest rank. */
    double mean_seconds, critical_seconds;

    double summed_seconds; /* for each rank but its slowest, where the tool summed over all */
} IoFile;

typedef struct {
    double rank, seconds;
    double own_seconds, own_bytes; /* without the files that were summed over all ranks */
} IoRank;

typedef struct {
    const Source *source;
    double length; /* of the run; MISSING if the log has none */
    double rank_count;
    bool is_partial;    /* Some I/O is missing, so all totals are lower bounds. */
    bool has_ranks;     /* It has more than totals, so the slowest rank is known. */
    bool has_overlap;   /* The times of some rank's threads add up to more than the run. */
    LIST(IoFile) files; /* the costliest first */
    FileUse total;      /* over the files, with only the bytes of POSIX and STDIO */

    /* No rank's time passes the length, although that of its threads may add up to more. */
    LIST(IoRank) ranks;                   /* those of which something is known singly, in order */
    double other_seconds;                 /* of each other rank */
    double mean_seconds;                  /* MISSING if no I/O was logged */
    double slowest_rank, slowest_seconds; /* Without ranks: MISSING, and the mean. */
} IoLog;

/* NULL if no source logs files. */
const IoLog *io_log_of(Run *run);

double io_log_rank_seconds(const IoLog *log, double rank);

/*
 * What a part of some files' time costs the run. Ranks work side by side, so that is its time in
 * the mean rank or in the slowest, whichever is more. A zeroed IoCost is empty.
 */
typedef struct {
    double mean_seconds, critical_seconds;
    size_t files;
    const IoFile *worst;
    double worst_seconds;
} IoCost;

/* Adds so many of the file's seconds, which are summed over the ranks. */
void io_cost_add(IoCost *cost, const IoFile *file, double seconds);

static inline double io_cost_seconds(IoCost cost)
{
    return fmax(cost.mean_seconds, cost.critical_seconds);
}

#endif
