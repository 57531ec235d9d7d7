/*
 * Who wanted each CPU of one host. A thread that is ready to run waits either for another thread of
 * the job or for other work on the node, and only all the ranks' files together can tell which.
 *
 * Keeping every interval would take memory in proportion to the input. So the CPUs are probed at
 * 1,000 to 2,000 evenly spaced instants, and every second instant is dropped when the run outgrows
 * them. The resulting times are good to about one percent of the run. It lives in its pool.
 */
#ifndef STORE_WRITE_SAMPLES_OCCUPANCY_H
#define STORE_WRITE_SAMPLES_OCCUPANCY_H

#include "store/write/writer.h"

typedef struct Occupancy Occupancy;

/* A stretch in which a thread ran on a CPU, or was ready to. Times are on the host's own clock. */
typedef struct {
    double start, stop;
    double cpu; /* may be MISSING */
    bool is_running;
} CpuDemand;

Occupancy *occupancy_new(Pool *pool);
void occupancy_add(Occupancy *occupancy, CpuDemand demand);

/* Notes that a stretch was watched, if only while a thread slept. False if it is no stretch. */
bool occupancy_cover(Occupancy *occupancy, double start, double stop);

/* The watched time in which no thread ran or was ready to. */
double occupancy_asleep_seconds(const Occupancy *occupancy);

/* Writes the host's rows of the table cpu_time. `node` is 0 if the host has no name. */
void occupancy_write(const Occupancy *occupancy, Writer *writer, int64_t node);

#endif
