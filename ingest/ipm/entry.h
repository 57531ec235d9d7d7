/* The `hent` elements, which are nearly all of a large log. */
#ifndef INGEST_IPM_ENTRY_H
#define INGEST_IPM_ENTRY_H

#include "ingest/ipm/task.h"

/* The attributes that are used. An absent one is empty. */
typedef struct {
    Span key, call, bytes, orank, region, count, ptr;
} EntryAttributes;

/* The entry without its times. It points into the attributes' text. */
IpmEntry entry_of(const EntryAttributes *attributes);

/* Takes the total, least and most seconds from the element's text. */
void entry_set_times(IpmEntry *entry, Span text);

/*
 * Takes a line break and one `hent` off `rest`, if that is laid out just as IPM does it, and plain
 * enough to be certainly well-formed. Otherwise false: nothing is taken, and libxml2 must judge.
 */
bool entry_scan(Span *rest, IpmEntry *entry);

#endif
