/* Writes the rows of a table as they come, so that a table of any length needs no memory. */
#ifndef RENDER_EXPORT_LISTING_H
#define RENDER_EXPORT_LISTING_H

#include <stdio.h>

#include "analysis/table.h"

typedef enum {
    LISTING_CSV,   /* Text that a spreadsheet would run as a formula gets a ' in front. */
    LISTING_JSON,  /* an array of objects */
    LISTING_LINES, /* plain lines, laid out by TableSpec.line */
} ListingForm;

typedef struct {
    FILE *file;
    ListingForm form;
    const TableSpec *spec;
    const char *run; /* If this is set, CSV and JSON get a column "run" with this value. */
    size_t rows;
} Listing;

/* Write errors are not reported here; the caller checks the FILE. */
void listing_begin(Listing *listing);
void listing_row(void *context, const Value *row); /* a RowSink whose context is a Listing */
void listing_end(Listing *listing);

/* Writes rows as aligned text for a terminal, and leaves out the empty columns. */
void listing_aligned(FILE *file, const Column *columns, const Value *const *rows, size_t count);

#endif
