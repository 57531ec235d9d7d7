/* Darshan's counters: their names in text, their places in a binary record, and what they mean. */
#ifndef INGEST_DARSHAN_COUNTERS_H
#define INGEST_DARSHAN_COUNTERS_H

#include "store/write/files.h"

/* A record holds integers and then reals. A place from REAL on is among the reals. */
enum { REAL = 100 };

typedef struct {
    const char *name;            /* without the prefix of its module */
    int places[INTERFACE_COUNT]; /* in the module's latest version; negative if it has none */
    size_t figure;               /* the offset in a FileRecord of what it counts towards */
} DarshanCounter;

/* A counter that counts towards two figures has two entries in a row. The last has no name. */
extern const DarshanCounter darshan_counters[];

/* "POSIX", "MPI-IO" or "STDIO". */
const char *darshan_module_name(Interface interface);

/* A record without any counter. */
FileRecord darshan_record(Interface interface, int64_t rank);

/* Counts the value. Darshan's -1 for "unknown" is passed over. False if no counter can have it. */
bool darshan_count(FileRecord *record, const DarshanCounter *counter, double value);

#endif
