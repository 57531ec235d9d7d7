/*
 * Darshan's counters: their names in text, their positions in a binary record, and what they mean.
 */
#ifndef INGEST_DARSHAN_COUNTERS_H
#define INGEST_DARSHAN_COUNTERS_H

#include "store/write/files.h"

/*
 * A record holds an array of integers and then one of reals. A position below REAL is an index into
 * the integers, and the position REAL + n is the index n into the reals.
 */
enum { REAL = 100 };

typedef struct {
    const char *name;            /* without the prefix of its module */
    int places[INTERFACE_COUNT]; /* in the module's latest version; negative if it has none */
    size_t figure;               /* the offset of the FileRecord field that it is added to */
} DarshanCounter;

/*
 * A counter that is added to two fields has two consecutive entries. The list ends with an entry
 * that has no name.
 */
extern const DarshanCounter darshan_counters[];

/* Returns "POSIX", "MPI-IO" or "STDIO". */
const char *darshan_module_name(Interface interface);

/* Returns a record to which no counter has been added yet. */
FileRecord darshan_record(Interface interface, int64_t rank);

/*
 * Adds a counter's value to the record. Darshan's -1, which means unknown, is ignored. Returns
 * false if the value is impossible.
 */
bool darshan_count(FileRecord *record, const DarshanCounter *counter, double value);

#endif
