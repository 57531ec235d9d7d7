/* The content of one mpiP report, in seconds and bytes. The writer's pool owns it. */
#ifndef INGEST_MPIP_PARSE_H
#define INGEST_MPIP_PARSE_H

#include "store/write/writer.h"

typedef struct {
    const char *file, *function, *address; /* NULL where unknown */
    double line;
} MpipFrame;

typedef struct {
    const char *call;       /* including the prefix "MPI_" */
    LIST(MpipFrame) frames; /* innermost first */

    /* Totals over all ranks, as the report itself gives them. */
    double calls, seconds, bytes;

    /* Statistics over the ranks' totals. Only a concise report gives these. */
    double ranks, min_seconds, min_rank, max_seconds, max_rank;
} MpipSite;

/*
 * The figures of one rank at one site. A line of the report gives either the times or the bytes,
 * and the others are missing.
 */
typedef struct {
    size_t site, rank;
    double calls, seconds, min_seconds, max_seconds, bytes;
} MpipRankRow;

typedef struct {
    double wall, mpi;
} MpipTime;

typedef struct MpipSection MpipSection;

typedef struct {
    Writer *writer;
    Strings hosts;        /* by rank */
    LIST(MpipTime) ranks; /* by rank; none in a concise report */
    MpipTime longest, shortest, mean, sum;
    double least_mpi_rank;
    double stopped;       /* Unix time */
    bool starts_disabled; /* set by mpiP's -o: only what MPI_Pcontrol enables is timed */
    LIST(MpipSite) sites;
    LIST(MpipRankRow) rank_rows;
    bool has_all_sites; /* otherwise `sites` may be incomplete */
    bool has_ended;
    size_t bad_lines, first_bad_line;

    /* Private to parse.c and rows.c. */
    const MpipSection *section;
    Strings heading;
    LIST(Span) words;
    Interner site_keys;
    size_t rows, rank_rows_before; /* rows in this section, and rank rows before it */
    bool has_fixed_decimals;
} MpipReport;

MpipReport *mpip_new(Writer *writer);

/* Parses one of the lines after the opening "@ mpiP". Header lines go straight to the writer. */
void mpip_parse(MpipReport *report, Span line, size_t number);

/*
 * Call this after the last line. It drops what a truncation has left incomplete, and sorts the rank
 * rows by rank.
 */
void mpip_parse_end(MpipReport *report);

#endif
