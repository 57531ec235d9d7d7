/* What one mpiP report says, in seconds and bytes. It lives in its writer's pool. */
#ifndef INGEST_MPIP_PARSE_H
#define INGEST_MPIP_PARSE_H

#include "store/write/writer.h"

typedef struct {
    const char *file, *function, *address; /* NULL where unknown */
    double line;
} MpipFrame;

typedef struct {
    const char *call;       /* with its "MPI_" */
    LIST(MpipFrame) frames; /* innermost first */

    /* Over all ranks, as the report itself sums them. */
    double calls, seconds, bytes;

    /* Only a concise report gives these, which are over the ranks' totals. */
    double ranks, min_seconds, min_rank, max_seconds, max_rank;
} MpipSite;

/* One rank at one site. A line gives either its times or its bytes, and the rest is missing. */
typedef struct {
    size_t site, rank;
    double calls, seconds, min_seconds, max_seconds, bytes;
} MpipVisit;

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
    bool starts_disabled; /* by -o, so only what MPI_Pcontrol enables is timed */
    LIST(MpipSite) sites;
    LIST(MpipVisit) visits;
    bool has_all_sites; /* else `sites` may lack some */
    bool has_ended;
    size_t bad_lines, first_bad_line;

    /* For parse.c and rows.c alone. */
    const MpipSection *section;
    Strings heading;
    LIST(Span) words;
    Interner site_keys;
    size_t rows, visits_before; /* in and before the section */
    bool has_fixed_decimals;
} MpipReport;

MpipReport *mpip_new(Writer *writer);

/* Takes each line after the opening "@ mpiP". The header goes straight to the writer. */
void mpip_parse(MpipReport *report, Span line, size_t number);

/* After the last line: forgets what a cut has left incomplete, and sorts the visits by rank. */
void mpip_parse_end(MpipReport *report);

#endif
