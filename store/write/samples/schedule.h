/*
 * Tracks what a thread did between its samples. With context switch records, that is how long it
 * ran, was ready to run and slept. Without them, only the gaps between its samples are known.
 * Neither kind of time has a call stack, so it is assigned to the samples just before and after it.
 */
#ifndef STORE_WRITE_SAMPLES_SCHEDULE_H
#define STORE_WRITE_SAMPLES_SCHEDULE_H

#include "store/write/samples/occupancy.h"
#include "store/write/samples/samples.h"

/* Start with all zeros. The totals are described with the table `thread`. */
typedef struct {
    double first, last; /* the times of its first and last records; valid if is_seen */
    bool is_seen, has_switches;

    /* It was alive before `first`, so the time up to its first sample is a gap too. */
    bool was_cut;

    double running, ready, asleep, sleeps, preemptions;
    double gaps, long_gap_seconds, whole_gaps, single_gaps;
    double idle_sum,
        idle_squares; /* of the sleep, or else the gap, in each interval between samples */

    SwitchKind state; /* the kind of its last switch */
    double since, cpu;

    /* the time of the first switch of any thread after this one's last record */
    double followed_at;

    double clock_origin; /* see samples_set_clock() */
    Occupancy *occupancy;

    /* These hold the values at the thread's last sample. */
    uint32_t sampled_path;
    double sampled_time, sampled_running, sampled_asleep, sampled_period;
} ThreadSchedule;

/* Describes the time between two samples of a thread. */
typedef struct {
    uint32_t path_before; /* the path of the previous sample; 0 at the first sample */
    double asleep;

    /*
     * With switch records, this is time in which the thread ran without being sampled. Without
     * them, its cause is unknown.
     */
    double gap;
} Unsampled;

/* Notes that the thread was alive at that time, and nothing else. */
void schedule_see(ThreadSchedule *schedule, double time);

/*
 * These mark the start and the end of the time range that is kept, for a thread that was also alive
 * before or after it.
 */
void schedule_begin(ThreadSchedule *schedule, double time);
Unsampled schedule_end(ThreadSchedule *schedule, double time);

void schedule_switch(ThreadSchedule *schedule, const ThreadSwitch *change);

/*
 * Notes a sample that ends at that call path, and returns what happened since the previous one. The
 * sample must have a time.
 */
Unsampled schedule_sample(ThreadSchedule *schedule, const Sample *sample, uint32_t path);

/*
 * Closes the last interval of a thread that is still running. A thread that exits leaves no switch
 * record, so the interval is taken to end at the next switch of any thread, but at most 10 ms after
 * its own last record. The next switch is usually that of its parent, which was waiting for it.
 */
void schedule_finish(ThreadSchedule *schedule);

#endif
