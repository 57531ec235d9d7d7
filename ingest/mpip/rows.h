/*
 * The sections of an mpiP report. Each has a function for rows, which parse.c has split into words.
 */
#ifndef INGEST_MPIP_ROWS_H
#define INGEST_MPIP_ROWS_H

#include "ingest/mpip/parse.h"

typedef enum { LISTS_OTHER, LISTS_ALL_SITES, LISTS_TOP_SITES, LISTS_BYTES } MpipListing;

struct MpipSection {
    const char *titles;                   /* patterns */
    bool (*read_row)(MpipReport *report); /* false if the row makes no sense */
    MpipListing lists;
};

/* Returns the section with that title, never NULL. A section that is ignored has no `read_row`. */
const MpipSection *mpip_section(const char *title);

#endif
