/* Stores the call sites of an mpiP report. */
#ifndef INGEST_MPIP_SITES_H
#define INGEST_MPIP_SITES_H

#include "ingest/mpip/parse.h"
#include "store/write/calls.h"

/*
 * Replaces each site's totals with the sums over its ranks, if all its ranks are listed, since
 * those sums are more precise. Returns for each site whether that was so.
 */
const bool *mpip_sum_sites(MpipReport *report);

/* Returns the id of a site's call, adding the call if it is new. */
int64_t mpip_call(CallWriter *calls, const MpipSite *site);

static inline bool mpip_is_io(const MpipSite *site)
{
    return span_starts(span_of(site->call), "MPI_File_");
}

/* `is_whole` is from mpip_sum_sites(). A site whose time is not known is left out. */
void mpip_write_sites(const MpipReport *report, const bool *is_whole, CallWriter *calls);

#endif
