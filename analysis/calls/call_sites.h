/* Call sites are the places in the program from which calls were made. */
#ifndef ANALYSIS_CALLS_CALL_SITES_H
#define ANALYSIS_CALLS_CALL_SITES_H

#include "analysis/metric.h"
#include "analysis/table.h"

extern const MetricSpec call_site_metrics[];
extern const TableSpec call_sites_table;

typedef struct {
    const char *call;

    /* "cg.c:12 in solve", or as much of that as is known; NULL if there is no site. */
    const char *where;

    const char *function; /* may be NULL */
    double percent;       /* its share of the time in the calls that were asked about */
} CallSite;

/*
 * Returns the site with most time in the calls that match the patterns, such as
 * "MPI_Wait*|MPI_Recv". `where` is NULL if that site is only an address. If only one rank's sites
 * have names, only that rank's are considered. The run owns the text.
 */
CallSite main_call_site(Run *run, const char *calls);

#endif
