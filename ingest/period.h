/* When a file was recorded, as far as can be told without reading all of it. */
#ifndef INGEST_PERIOD_H
#define INGEST_PERIOD_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed FilePeriod means that nothing is known. */
typedef struct {
    double start, end; /* Unix time; 0 if unknown */

    /*
     * The times of the first and last sample, in seconds since the host booted. They are far more
     * exact than the dates, but can be compared only on the same host.
     */
    uint64_t host; /* a hash of the host's name; 0 if unknown */
    double first_sample, last_sample;

    double modified; /* the file's own Unix time, which counts where it has no date; 0 if unknown */
} FilePeriod;

/* Whether the two are known not to have been recorded at the same time. */
bool periods_differ(FilePeriod a, FilePeriod b);

#endif
