#include "analysis/time/hidden_kernel.h"

#include "analysis/run_store.h"

/* Without switch records, gaps are the kernel's if this share are whole periods ... */
#define WHOLE_GAPS 0.7
/* ... and this share a single one. The scheduler's slices can fall on whole periods too. */
#define SINGLE_GAPS 0.05

/*
 * A system call's wrapper has only a few instructions. If it still has this share of the samples
 * next to the hidden time, the calls are so many that they explain all of it.
 */
#define TELLING_SHARE 0.15
#define TRACE_SHARE 0.02 /* Less than this is what start-up leaves. */

#define SLEEP_SECONDS 5e-6 /* for going to sleep, and for waking another thread */

#define MEMORY_ACTIVITIES (ACTIVITY_SET(ACTIVITY_ALLOCATION) | ACTIVITY_SET(ACTIVITY_MAPPING))

bool hides_kernel_time(Run *run, const Places *places)
{
    return places->coverage.lacks_kernel &&
           source_flag(run, places->source, MEASURE_SAMPLES_ARE_CLOCK);
}

/* The gap seconds of a thread, by what the samples next to them were doing. */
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

/* How the hidden time that lies next to no system call is divided. The rest is not known. */
typedef struct {
    double faults, io;
    double barriers; /* This share is taken off first: the cost of sleeping in OpenMP. */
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

/* MPI, OpenMP and I/O claim the kernel's time below them, as they do where it is sampled. */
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
    /* What the system time cannot cover went to samples that were lost, or to a hypervisor. */
    double excess = seconds - source_measure(run, places->source, MEASURE_SYSTEM_SECONDS);
    if (excess > 0) {
        PUSH(run->pool, thread->code, (CodeTime){.activity = ACTIVITY_WORK, .seconds = excess});
        seconds -= excess;
    }
    if (seconds > ROUNDING_SECONDS)
        distribute(run, places->source, thread, seconds);
}
