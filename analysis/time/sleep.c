#include "analysis/time/sleep.h"

#include "analysis/time/sleep_calls.h"

/*
 * A thread is seldom sampled in the few instructions around a sleep. If this share of the samples
 * next to its sleeps are in system calls even so, those calls are taken to explain all of them.
 */
#define TELLING_SHARE 0.2

/*
 * The samples next to a single long sleep are wherever chance put them, so several sleeps are
 * needed.
 */
#define TELLING_INTERVALS 4
#define MANY_SLEEPS 100
#define ONLY_IO_SHARE 0.8

/* Without switch records, the unexplained gaps stand for the sleeps. */
static double sleep_at(const Worker *worker, const ThreadTime *thread, const PathTime *path)
{
    if (thread == worker->waiting_main)
        return 0;
    return path->asleep_seconds > 0 || !(thread->gap_seconds > 0) ? path->asleep_seconds
                                                                  : path->gap_seconds;
}

/*
 * Sleeps in start-up are kept apart. MPI_Init sleeps for a quarter of a second, which says nothing
 * about the sleeps after it.
 */
typedef struct {
    double in_startup, in_calls, elsewhere;
    double in_syncs; /* a part of in_calls */
} Sleeps;

static bool is_sync(const StackFrame *frame)
{
    return frame->is_in_system_call && frame->call && frame->call->kind.always_sleeps;
}

static Sleeps sleeps_of(const Worker *worker)
{
    Sleeps sums = {0};
    EACH (thread, worker->threads)
        EACH (path, (*thread)->paths) {
            double *sum = path->frame->activity == ACTIVITY_MPI_STARTUP ? &sums.in_startup
                          : path->frame->is_in_system_call              ? &sums.in_calls
                                                                        : &sums.elsewhere;
            *sum += sleep_at(worker, *thread, path);
            sums.in_syncs += is_sync(path->frame) ? sleep_at(worker, *thread, path) : 0;
        }
    return sums;
}

/*
 * Tells whether the worker's sleeps lie between enough different samples for those to say something
 * about them.
 */
static bool sleeps_are_spread(const Worker *worker)
{
    double intervals = 0;
    EACH (thread, worker->threads)
        if (*thread != worker->waiting_main)
            intervals += known_or((*thread)->place->schedule.sleep_intervals, 0);
    /* A thread that does nothing but I/O has few samples, and nothing else to sleep for. */
    bool does_only_io = worker->thread->schedule.sleeps >= MANY_SLEEPS &&
                        code_seconds(worker->code, IO_ACTIVITIES) >
                            ONLY_IO_SHARE * code_seconds(worker->code, ALL_ACTIVITIES);
    return intervals >= TELLING_INTERVALS || does_only_io;
}

bool sleeps_in_system_calls(const Worker *worker)
{
    Sleeps sleeps = sleeps_of(worker);
    return sleeps_are_spread(worker) &&
           sleeps.in_calls > TELLING_SHARE * (sleeps.in_calls + sleeps.elsewhere);
}

CodeTimes sleeps_by_neighbour(Pool *pool, const Worker *worker)
{
    CodeTimes times = {0};
    EACH (thread, worker->threads)
        EACH (path, (*thread)->paths)
            if (sleep_at(worker, *thread, path) > 0)
                PUSH(pool, times,
                     (CodeTime){path->frame, path->frame->activity, FROM_SLEEP,
                                sleep_at(worker, *thread, path)});
    return times;
}

/*
 * Returns the time that the worker's threads are known to have slept, including any after their
 * last sample.
 */
static double measured_sleep(const Worker *worker)
{
    double seconds = MISSING;
    EACH (thread, worker->threads)
        if (*thread != worker->waiting_main)
            seconds = add_known(seconds, (*thread)->place->schedule.asleep);
    return seconds;
}

/*
 * Adds sleep that sightings have shown to be I/O. If some samples next to the sleeps are in I/O
 * calls, they still tell which code made the calls.
 */
static void add_sighted_io(Pool *pool, Worker *worker, CodeTimes neighbours, double seconds)
{
    CodeTimes in_calls = {0};
    EACH (time, neighbours)
        if (time->frame->is_in_system_call && activity_is(time->activity, IO_ACTIVITIES))
            PUSH(pool, in_calls, *time);
    double sum = code_seconds(in_calls, ALL_ACTIVITIES);
    if (!in_calls.count)
        PUSH(pool, in_calls, (CodeTime){.seconds = sum = 1});
    EACH (time, in_calls)
        PUSH(pool, worker->code,
             (CodeTime){.frame = time->frame,
                        .activity = ACTIVITY_IO,
                        .origin = FROM_SLEEP,
                        .seconds = seconds * time->seconds / sum});
}

void add_explained_sleeps(Pool *pool, Worker *worker, ActivitySet explaining, bool are_sampled,
                          double most)
{
    Sleeps sleeps = sleeps_of(worker);
    double all = sleeps.in_startup + sleeps.in_calls + sleeps.elsewhere;
    double slept = fmin(known_or(measured_sleep(worker), all), most);
    double startup_scale = fmin(ratio(slept, all), 1),
           rest = slept - sleeps.in_startup * startup_scale;
    double call_scale = are_sampled || sleeps_are_spread(worker) ? startup_scale : 0;
    double sync_scale = call_scale;
    if (!are_sampled && sleeps_in_system_calls(worker)) {
        call_scale = sync_scale = rest / sleeps.in_calls;
    } else if (!are_sampled && sleeps.in_syncs > 0 &&
               worker->thread->schedule.sleeps >= MANY_SLEEPS) {
        /*
         * A sync call is sampled only if it is made thousands of times, and each of those calls
         * sleeps.
         */
        call_scale = 0;
        sync_scale = rest / sleeps.in_syncs;
    }
    CodeTimes times = sleeps_by_neighbour(pool, worker);
    SleepCauses causes = sleep_causes(worker);
    /*
     * Sightings are better evidence than the neighbouring samples, which get only the remaining
     * time.
     */
    if (causes.is_known) {
        double io = fmin(known_or(measured_sleep(worker), 0) * causes.io_share, slept);
        if (io > 0)
            add_sighted_io(pool, worker, times, io);
        explaining &= ~IO_ACTIVITIES;
        startup_scale = fmin(startup_scale, ratio(slept - io, sleeps.in_startup));
        call_scale = fmin(call_scale,
                          ratio(slept - io - sleeps.in_startup * startup_scale, sleeps.in_calls));
    }
    EACH (time, times) {
        bool is_startup = time->activity == ACTIVITY_MPI_STARTUP;
        time->seconds *= is_startup             ? startup_scale
                         : is_sync(time->frame) ? sync_scale
                                                : call_scale;
        if (time->seconds > 0 && activity_is(time->activity, explaining) &&
            (is_startup || are_sampled || time->frame->is_in_system_call))
            PUSH(pool, worker->code, *time);
    }
}
