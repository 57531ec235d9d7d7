/*
 * Records which threads competed for each CPU of one host. A thread that is ready to run waits
 * either for another thread of the job or for other work on the node. Telling which takes the files
 * of all ranks together.
 *
 * Keeping every interval would take memory in proportion to the input. The CPUs are therefore
 * probed at 1,000 to 2,000 evenly spaced instants, and every second instant is dropped when the run
 * outgrows them. The resulting times are accurate to about one percent of the run. The pool owns
 * all of it.
 */
#ifndef STORE_WRITE_SAMPLES_OCCUPANCY_H
#define STORE_WRITE_SAMPLES_OCCUPANCY_H

#include "store/write/writer.h"

typedef struct Occupancy Occupancy;

/* An interval in which a thread ran on a CPU or was ready to run. Times are on the host's clock. */
typedef struct {
    double start, stop;
    double cpu; /* may be MISSING */
    bool is_running;
} CpuDemand;

Occupancy *occupancy_new(Pool *pool);
void occupancy_add(Occupancy *occupancy, CpuDemand demand);

/*
 * Notes that an interval was recorded, even if a thread only slept in it. Returns false if the
 * times do not form a valid interval.
 */
bool occupancy_cover(Occupancy *occupancy, double start, double stop);

/* Returns the recorded time in which no thread ran or was ready to run. */
double occupancy_asleep_seconds(const Occupancy *occupancy);

/* Writes the host's rows of the table cpu_time. `node` is 0 if the host has no name. */
void occupancy_write(const Occupancy *occupancy, Writer *writer, int64_t node);

#endif
