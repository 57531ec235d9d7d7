/*
 * What happened to a thread between its samples. With the scheduler's switch records, that is the
 * time for which it ran, was ready and slept. Without them, it is the gaps that its samples leave.
 * Neither has a call stack, so each is noted beside the samples just before and after it.
 */
#ifndef STORE_WRITE_SAMPLES_SCHEDULE_H
#define STORE_WRITE_SAMPLES_SCHEDULE_H

#include "store/write/samples/occupancy.h"
#include "store/write/samples/samples.h"

/* Zeroed, it has seen nothing. The totals are those of the table `thread`. */
typedef struct {
    double first, last; /* the times of its samples and switches, once it is_seen */
    bool is_seen, has_switches;
    bool was_cut; /* It lived before `first`, so the time up to its first sample is a gap too. */
    double running, ready, asleep, sleeps, preemptions;
    double gaps, long_gap_seconds, whole_gaps, single_gaps;
    double idle_sum,
        idle_squares; /* of the sleep, or else the gap, in each interval between samples */

    SwitchKind state; /* that of its last switch */
    double since, cpu;
    double followed_at;  /* the time of the first switch of any thread after its own last record */
    double clock_origin; /* of the file that it is in */
    Occupancy *occupancy;

    /* As they were at its last sample. */
    uint32_t sampled_path;
    double sampled_time, sampled_running, sampled_asleep, sampled_period;
} ThreadSchedule;

/* What lay between two samples of a thread. */
typedef struct {
    uint32_t path_before; /* 0 at its first sample */
    double asleep;
    double gap; /* With switch records it ran unsampled; without, nothing more is known. */
} Unsampled;

/* Notes only that the thread lived at that time. */
void schedule_see(ThreadSchedule *schedule, double time);

/* For a thread that lived before or after the stretch of time that is kept, and its two ends. */
void schedule_begin(ThreadSchedule *schedule, double time);
Unsampled schedule_end(ThreadSchedule *schedule, double time);

void schedule_switch(ThreadSchedule *schedule, const ThreadSwitch *change);

/* Notes a sample that has a time, and ends in that call path. */
Unsampled schedule_sample(ThreadSchedule *schedule, const Sample *sample, uint32_t path);

/* A thread that exits leaves no switch record, so its last stretch is taken to end with the next
 * switch of any thread. That is usually its parent's, which was waiting for it. */
void schedule_finish(ThreadSchedule *schedule);

#endif
