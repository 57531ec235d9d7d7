#include "store/write/samples/schedule.h"

#define JITTER 0.1 /* A sample that is late by more than this share of a period leaves a gap. */

/* A gap counts as a whole number of periods if it is within this share of a period of one. */
#define GRID_TOLERANCE 0.03

/* The scheduler never keeps a ready thread waiting for as long as both of these limits. */
#define LONG_GAP_SECONDS 0.1
#define LONG_GAP_PERIODS 10

#define LONGEST_EXIT 0.01 /* seconds that a thread may have run after its last record */

void schedule_see(ThreadSchedule *schedule, double time)
{
    schedule->first = schedule->is_seen ? fmin(schedule->first, time) : time;
    schedule->last = schedule->is_seen ? fmax(schedule->last, time) : time;
    schedule->is_seen = true;
}

/* Adds the time since the last switch to the state that the thread entered at that switch. */
static void end_state(ThreadSchedule *schedule, double time)
{
    double seconds = fmax(time - schedule->since, 0);
    if (schedule->state == SWITCH_TO_SLEEP) {
        schedule->asleep += seconds;
        occupancy_cover(schedule->occupancy, schedule->clock_origin + schedule->since,
                        schedule->clock_origin + time);
    } else {
        bool is_running = schedule->state == SWITCH_IN;
        *(is_running ? &schedule->running : &schedule->ready) += seconds;
        occupancy_add(schedule->occupancy,
                      (CpuDemand){schedule->clock_origin + schedule->since,
                                  schedule->clock_origin + time, schedule->cpu, is_running});
    }
    schedule->since = time;
}

void schedule_switch(ThreadSchedule *schedule, const ThreadSwitch *change)
{
    double last_seen = schedule->is_seen ? schedule->last : change->time;
    schedule_see(schedule, change->time);
    if (!schedule->has_switches) { /* It has run since it was first seen. */
        schedule->state = SWITCH_IN;
        schedule->since = schedule->first;
        schedule->cpu = change->cpu;
        schedule->has_switches = true;
    }
    /*
     * Two switches in the same direction mean that records were lost, so the time between them is
     * unknown.
     */
    bool is_repeated =
        !change->is_summary && (change->kind == SWITCH_IN) == (schedule->state == SWITCH_IN);
    end_state(schedule, is_repeated ? last_seen : change->time);
    schedule->state = change->kind;
    schedule->since = change->time;
    schedule->cpu = change->cpu;
    schedule->sleeps += change->is_summary ? change->sleeps : change->kind == SWITCH_TO_SLEEP;
    schedule->preemptions +=
        change->is_summary ? change->preemptions : change->kind == SWITCH_PREEMPTED;
}

/*
 * The clock's timer keeps ticking while a thread is in the kernel, and stops while it is off the
 * CPU. So only time in a kernel that is not sampled leaves gaps of whole periods.
 */
static void count_gap(ThreadSchedule *schedule, double gap, double period)
{
    double periods = gap / period;
    bool is_whole = fabs(periods - round(periods)) < GRID_TOLERANCE;
    schedule->gaps++;
    schedule->whole_gaps += is_whole;
    schedule->single_gaps += is_whole && round(periods) == 1;
    if (gap > LONG_GAP_SECONDS && periods > LONG_GAP_PERIODS)
        schedule->long_gap_seconds += gap;
}

Unsampled schedule_sample(ThreadSchedule *schedule, const Sample *sample, uint32_t path)
{
    schedule_see(schedule, sample->time);
    double running = schedule->running;
    if (schedule->has_switches && schedule->state == SWITCH_IN)
        running += fmax(sample->time - schedule->since, 0);
    double since_sample = schedule->has_switches ? running - schedule->sampled_running
                                                 : sample->time - schedule->sampled_time;
    Unsampled between = {schedule->sampled_path, schedule->asleep - schedule->sampled_asleep};
    double period = sample->clock_seconds;
    if ((between.path_before || schedule->was_cut) && period > 0 &&
        since_sample > (1 + JITTER) * period) {
        between.gap = since_sample - period;
        count_gap(schedule, between.gap, period);
    }
    double idle = schedule->has_switches ? between.asleep : between.gap;
    schedule->idle_sum += idle;
    schedule->idle_squares += idle * idle;
    schedule->sampled_path = path;
    schedule->sampled_period = period;
    schedule->sampled_time = sample->time;
    schedule->sampled_running = schedule->has_switches ? running : sample->time - schedule->first;
    schedule->sampled_asleep = schedule->asleep;
    return between;
}

void schedule_begin(ThreadSchedule *schedule, double time)
{
    schedule_see(schedule, time);
    schedule->sampled_time = time;
    schedule->was_cut = true;
}

Unsampled schedule_end(ThreadSchedule *schedule, double time)
{
    if (schedule->has_switches)
        end_state(schedule, time);
    Sample edge = {.time = time, .clock_seconds = schedule->sampled_period};
    return schedule_sample(schedule, &edge, schedule->sampled_path);
}

void schedule_finish(ThreadSchedule *schedule)
{
    if (schedule->has_switches && schedule->state == SWITCH_IN) {
        schedule_see(schedule, fmin(fmax(schedule->followed_at, schedule->last),
                                    schedule->last + LONGEST_EXIT));
        end_state(schedule, schedule->last);
    }
}
