/* When a file was recorded, as far as can be told without reading all of it. */
#ifndef INGEST_PERIOD_H
#define INGEST_PERIOD_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one says that nothing is known. */
typedef struct {
    double start, end; /* Unix time; 0 if unknown */

    /* The first and last sample, in seconds since the host started. They are far more exact. */
    uint64_t host; /* a hash of its name; 0 if unknown */
    double first_sample, last_sample;
} FilePeriod;

/* Whether the two are known not to have been recorded at the same time. */
bool periods_differ(FilePeriod a, FilePeriod b);

#endif
