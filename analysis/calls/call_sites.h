/* The places in the program from which calls were made. */
#ifndef ANALYSIS_CALLS_CALL_SITES_H
#define ANALYSIS_CALLS_CALL_SITES_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec call_site_metrics[];
extern const TableSpec call_sites_table;

typedef struct {
    const char *call;
    const char *where;    /* "cg.c:12 in solve", or as much of it as is known; NULL for no site */
    const char *function; /* may be NULL */
    double percent;       /* of the time in the calls that were asked about */
} CallSite;

/*
 * The site with most time in those calls, given as for matches_any(): "MPI_Wait*|MPI_Recv".
 * There is none if that site is only an address. If only one rank's sites have names, that rank
 * speaks for all. The run owns the text.
 */
CallSite main_call_site(Run *run, const char *calls);

#endif
