/* Writes rows as they come, so that a table of any length needs no memory. */
#ifndef RENDER_EXPORT_LISTING_H
#define RENDER_EXPORT_LISTING_H

#include <stdio.h>

#include "analysis/table.h"

typedef enum {
    LISTING_CSV,   /* text that a spreadsheet would run as a formula gets a ' in front */
    LISTING_JSON,  /* an array of objects */
    LISTING_LINES, /* as the spec's `line` says */
} ListingForm;

typedef struct {
    FILE *file;
    ListingForm form;
    const TableSpec *spec;
    const char *run; /* unless NULL, a first column "run" has this in CSV and JSON */
    size_t rows;
} Listing;

/* Errors of writing stay in the FILE. */
void listing_begin(Listing *listing);
void listing_row(void *context, const Value *row); /* a RowSink, for a Listing */
void listing_end(Listing *listing);

/* Rows as aligned text for a terminal, without the columns that are empty. */
void listing_aligned(FILE *file, const Column *columns, const Value *const *rows, size_t count);

#endif
