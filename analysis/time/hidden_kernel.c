#include "analysis/time/hidden_kernel.h"

#include "analysis/run_store.h"

/*
 * Without switch records, gaps count as kernel time if this share of them are whole sampling
 * periods.
 */
#define WHOLE_GAPS 0.7
/*
 * This share must also be a single period long, since the scheduler's slices can be whole periods
 * too.
 */
#define SINGLE_GAPS 0.05

/*
 * A system call's wrapper has only a few instructions. If it still has this share of the samples
 * next to the hidden time, the calls are so many that they explain all of it.
 */
#define TELLING_SHARE 0.15
#define TRACE_SHARE 0.02 /* Start-up alone can leave up to this share. */

#define SLEEP_SECONDS 5e-6 /* the kernel's cost of going to sleep, and of waking another thread */

#define MEMORY_ACTIVITIES (ACTIVITY_SET(ACTIVITY_ALLOCATION) | ACTIVITY_SET(ACTIVITY_MAPPING))

bool hides_kernel_time(Run *run, const Places *places)
{
    return places->coverage.lacks_kernel &&
           source_flag(run, places->source, MEASURE_SAMPLES_ARE_CLOCK);
}

/* The seconds in a thread's gaps, by what the samples next to them were doing. */
typedef struct {
    double all, in_calls, in_memory, in_io;
} Neighbours;

static bool touches_new_memory(const StackFrame *frame)
{
    return activity_is(frame->activity, MEMORY_ACTIVITIES) ||
           (frame->activity == ACTIVITY_COPY && matches_any(frame->leaf->name, "*memset*"));
}

static Neighbours neighbours_of(PathTimes paths)
{
    Neighbours sums = {0};
    EACH (path, paths) {
        sums.all += path->gap_seconds;
        sums.in_calls += path->frame->is_in_system_call ? path->gap_seconds : 0;
        sums.in_io += activity_is(path->frame->activity, IO_ACTIVITIES) ? path->gap_seconds : 0;
        sums.in_memory += touches_new_memory(path->frame) ? path->gap_seconds : 0;
    }
    return sums;
}

/*
 * The shares into which the hidden time is divided if it lies next to no system call. The cause of
 * the rest is not known.
 */
typedef struct {
    double faults, io;
    double barriers; /* This share is the cost of sleeping in OpenMP, and is taken off first. */
} Ways;

static Ways ways_in(Run *run, const Source *source, Neighbours neighbours)
{
    WaysIn counted = counted_ways_in(run, source);
    if (counted.faults + counted.io > 0)
        return (Ways){.faults = counted.faults, .io = counted.io};
    /* Code that makes no system calls can enter the kernel only through page faults. */
    bool makes_calls = !(neighbours.in_calls + neighbours.in_io < TRACE_SHARE * neighbours.all);
    return (Ways){!makes_calls || neighbours.in_memory > TELLING_SHARE * neighbours.all ? 1 : 0, 0};
}

static void add(Pool *pool, ThreadTime *thread, const StackFrame *frame, Activity activity,
                double seconds)
{
    if (seconds > 0)
        PUSH(pool, thread->code, (CodeTime){frame, activity, FROM_HIDDEN_KERNEL, seconds});
}

/*
 * Kernel time under MPI, OpenMP or I/O counts as that activity, as it does where the kernel is
 * sampled.
 */
static void add_beside(Pool *pool, ThreadTime *thread, const StackFrame *frame, Ways ways,
                       double seconds)
{
    if (frame && !activity_is(frame->activity, WORKING_ACTIVITIES)) {
        add(pool, thread, frame,
            frame->activity == ACTIVITY_FORMATTING ? ACTIVITY_IO : frame->activity, seconds);
        return;
    }
    add(pool, thread, NULL, ACTIVITY_OPENMP, seconds * ways.barriers);
    seconds *= 1 - ways.barriers;
    add(pool, thread, frame, ACTIVITY_PAGE_FAULT, seconds * ways.faults);
    add(pool, thread, NULL, ACTIVITY_IO, seconds * ways.io);
    if (ways.faults + ways.io == 0)
        add(pool, thread, frame, ACTIVITY_KERNEL, seconds);
}

static void distribute(Run *run, const Source *source, ThreadTime *thread, double seconds)
{
    Neighbours neighbours = neighbours_of(thread->paths);
    Ways ways = ways_in(run, source, neighbours);
    if (thread->is_in_openmp && thread->has_switches)
        ways.barriers = fmin(thread->place->schedule.sleeps * SLEEP_SECONDS / seconds, 1);
    if (!(neighbours.all > 0)) {
        add_beside(run->pool, thread, NULL, ways, seconds);
        return;
    }
    double in_calls = seconds * fmin(neighbours.in_calls / neighbours.all / TELLING_SHARE, 1);
    EACH (path, thread->paths) {
        double part =
            path->frame->is_in_system_call
                ? in_calls * path->gap_seconds / neighbours.in_calls
                : (seconds - in_calls) * path->gap_seconds / (neighbours.all - neighbours.in_calls);
        if (part > 0)
            add_beside(run->pool, thread, path->frame, ways, part);
    }
}

void add_hidden_kernel(Run *run, const Places *places, ThreadTime *thread)
{
    const Schedule *schedule = &thread->place->schedule;
    double gaps = thread->has_switches ? 0 : neighbours_of(thread->paths).all;
    bool are_kernels = places->coverage.lacks_kernel &&
                       schedule->whole_gaps > WHOLE_GAPS * schedule->gaps &&
                       schedule->single_gaps > SINGLE_GAPS * schedule->gaps;
    thread->gap_seconds = are_kernels ? 0 : gaps;
    double seconds = thread->has_switches
                         ? schedule->running - code_seconds(thread->code, ALL_ACTIVITIES)
                         : gaps - thread->gap_seconds;
    /*
     * Whatever exceeds the job's system time was not in the kernel. It went to lost samples or to a
     * hypervisor.
     */
    double excess = seconds - source_measure(run, places->source, MEASURE_SYSTEM_SECONDS);
    if (excess > 0) {
        PUSH(run->pool, thread->code, (CodeTime){.activity = ACTIVITY_WORK, .seconds = excess});
        seconds -= excess;
    }
    if (seconds > ROUNDING_SECONDS)
        distribute(run, places->source, thread, seconds);
}
