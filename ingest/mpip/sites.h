/* Stores the call sites of an mpiP report. */
#ifndef INGEST_MPIP_SITES_H
#define INGEST_MPIP_SITES_H

#include "ingest/mpip/parse.h"
#include "store/write/calls.h"

/*
 * Gives each site the sums of its ranks where those are all there, since they have more digits
 * than the report's own. Returns, by site, whether that was so.
 */
const bool *mpip_sum_sites(MpipReport *report);

/* The id of a site's call, which is added if it is new. */
int64_t mpip_call(CallWriter *calls, const MpipSite *site);

static inline bool mpip_is_io(const MpipSite *site)
{
    return span_starts(span_of(site->call), "MPI_File_");
}

/* `is_whole` is from mpip_sum_sites(). A site whose time is not known is left out. */
void mpip_write_sites(const MpipReport *report, const bool *is_whole, CallWriter *calls);

#endif
