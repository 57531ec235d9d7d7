/*
 * What an I/O profiler logged of a run, by file and by rank. The run owns all results.
 *
 * A file's time is the time in the interfaces that the program called itself. For a file that all
 * ranks opened, a tool may keep only the sum over the ranks and the slowest rank. The other ranks
 * are then taken to have equal parts of the remaining time.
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
    int64_t mount; /* the id of its file system; 0 if it is on none */
    double stripes, stripe_bytes;
    const FileUse *uses[INTERFACE_COUNT]; /* NULL for an interface that was not used */
    LIST(SizeRange) posix_sizes;

    /*
     * The times, requests and ranks of the program's own calls. Bytes that pass through several
     * interfaces are counted once.
     */
    FileUse own;

    /*
     * The time that the mean rank spent on the file, and the time that the run's slowest rank did.
     */
    double mean_seconds, critical_seconds;

    /*
     * If the tool kept only a sum over all ranks, this is the time assumed for each of them, except
     * the one that was slowest on this file.
     */
    double summed_seconds;
} IoFile;

typedef struct {
    double rank, seconds;
    double own_seconds, own_bytes; /* without the files that were summed over all ranks */
} IoRank;

typedef struct {
    const Source *source;
    double length; /* the length of the run; MISSING if the log has none */
    double rank_count;
    bool is_partial;    /* Some I/O is missing, so all totals are lower bounds. */
    bool has_ranks;     /* It has more than totals, so the slowest rank is known. */
    bool has_overlap;   /* The times of some rank's threads add up to more than the run's length. */
    LIST(IoFile) files; /* the costliest first */
    FileUse total;      /* the sum over the files, with only the bytes of POSIX and STDIO */

    /*
     * The sums of the files' bytes, which pages show. They exceed those of `total` if the log has
     * lost POSIX records of files whose MPI-IO records it kept.
     */
    double read_bytes, written_bytes;

    /*
     * A rank's time is limited to the run's length, although its threads' times may add up to more.
     */
    LIST(IoRank) ranks;   /* the ranks that have figures of their own, in rank order */
    double other_seconds; /* the time of each rank that is not in that list */
    double mean_seconds;  /* MISSING if no I/O was logged */

    /* Without `has_ranks`, the rank is MISSING and the seconds are the mean. */
    double slowest_rank, slowest_seconds;
} IoLog;

/* Returns NULL if no source logs files. */
const IoLog *io_log_of(Run *run);

/* Returns the bytes that all files together read and wrote. */
double io_log_bytes(const IoLog *log);

double io_log_rank_seconds(const IoLog *log, double rank);

/*
 * Adds up what a problem in several files costs the run. Ranks work in parallel, so the cost is the
 * problem's time in the mean rank or in the slowest rank, whichever is larger. A zeroed IoCost is
 * empty.
 */
typedef struct {
    double mean_seconds, critical_seconds;
    size_t files;
    const IoFile *worst;
    double worst_seconds;
} IoCost;

/* Adds `seconds` of the file's time to the cost. They are a sum over the ranks. */
void io_cost_add(IoCost *cost, const IoFile *file, double seconds);

static inline double io_cost_seconds(IoCost cost)
{
    return fmax(cost.mean_seconds, cost.critical_seconds);
}

#endif
