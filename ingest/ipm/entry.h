/* Parses the `hent` elements (hash table entries), which make up nearly all of a large log. */
#ifndef INGEST_IPM_ENTRY_H
#define INGEST_IPM_ENTRY_H

#include "ingest/ipm/task.h"

/* The attributes that are used. An absent one is empty. */
typedef struct {
    Span key, call, bytes, orank, region, count, ptr;
} EntryAttributes;

/* Returns the entry without its times. The result points into the attributes' text. */
IpmEntry entry_of(const EntryAttributes *attributes);

/* Reads the total, minimum and maximum seconds from the element's text. */
void entry_set_times(IpmEntry *entry, Span text);

/*
 * The fast path. Consumes a line break and one `hent` from `rest`, if that is laid out exactly as
 * IPM writes it and is simple enough to be certainly well-formed. Otherwise it consumes nothing and
 * returns false, and the text goes to libxml2.
 */
bool entry_scan(Span *rest, IpmEntry *entry);

#endif
