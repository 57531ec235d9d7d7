#include "analysis/time/polling.h"

#define LEAST_POLLS 1e5 /* in all threads together */

/* A turn that takes longer than this, or that hardly goes to the poll, does work of its own. */
#define LONGEST_TURN_SECONDS 1e-5
#define LEAST_POLL_SHARE 0.1

/* A function that is entered for at least this share of the polls is called in each turn. */
#define EACH_TURN 0.1

typedef struct {
    const Stacks *stacks;
    bool *is_in_loop; /* by frame */
} PollingLoops;

/* The frames that one loop runs. */
typedef LIST(size_t) LoopFrames;

static double visits_of(const PollingLoops *loops, size_t frame)
{
    return loops->stacks->frames.items[frame].visits;
}

static bool is_frequent_poll(const PollingLoops *loops, size_t frame)
{
    return visits_of(loops, frame) >= LEAST_POLLS &&
           matches_any(loops->stacks->frames.items[frame].function->name, POLLING_CALLS);
}

/*
 * Returns the frame that holds the loop, which is the nearest caller that is entered far less often
 * than the poll. Returns 0 if there is none.
 */
static size_t owner_of(const PollingLoops *loops, size_t poll)
{
    size_t frame = poll;
    while (frame && visits_of(loops, frame) >= EACH_TURN * visits_of(loops, poll))
        frame = loops->stacks->frames.items[frame].parent;
    return frame;
}

/*
 * Returns the frame that holds the loop, and all the frames below it that are entered in each turn.
 */
static LoopFrames frames_of_loop(Pool *pool, const PollingLoops *loops, size_t owner, double turns)
{
    const Stacks *stacks = loops->stacks;
    bool *is_inside = NEW_ARRAY(pool, bool, stacks->frames.count);
    LoopFrames frames = {0};
    for (size_t i = owner; i < stacks->frames.count; i++) {
        is_inside[i] = i == owner || (is_inside[stacks->frames.items[i].parent] &&
                                      visits_of(loops, i) >= EACH_TURN * turns);
        if (is_inside[i])
            PUSH(pool, frames, i);
    }
    pool_release(is_inside);
    return frames;
}

static void mark_loop(Pool *pool, PollingLoops *loops, size_t poll)
{
    const Stacks *stacks = loops->stacks;
    size_t owner = owner_of(loops, poll);
    if (!owner)
        return;
    LoopFrames frames = frames_of_loop(pool, loops, owner, visits_of(loops, poll));
    double weight = 0;
    EACH (frame, frames)
        weight += stacks->weights[*frame];
    if (weight * stacks->seconds_per_weight < LONGEST_TURN_SECONDS * visits_of(loops, poll) &&
        stacks->weights[poll] >= LEAST_POLL_SHARE * weight)
        EACH (frame, frames)
            loops->is_in_loop[*frame] = true;
}

/* Real programs have a few such loops, and each is searched for in the whole tree. */
enum { LOOP_LIMIT = 64 };

static PollingLoops find_loops(Run *run, const Stacks *stacks)
{
    PollingLoops loops = {.stacks = stacks,
                          .is_in_loop = NEW_ARRAY(run->pool, bool, stacks->frames.count)};
    for (size_t frame = 1, count = 0; frame < stacks->frames.count && count < LOOP_LIMIT; frame++)
        if (is_frequent_poll(&loops, frame)) {
            mark_loop(run->pool, &loops, frame);
            count++;
        }
    return loops;
}

static bool is_loop_work(const PollingLoops *loops, const CodeTime *time)
{
    return time->frame && time->activity == ACTIVITY_WORK &&
           loops->is_in_loop[time->frame - loops->stacks->frames.items];
}

/* A worker's time outside the parallel runtimes. */
typedef struct {
    double in_loops, elsewhere;
} BusyTime;

static BusyTime busy_time(const PollingLoops *loops, const Worker *worker)
{
    BusyTime busy = {0};
    EACH (time, worker->code)
        if (!activity_is(time->activity, WAITING_ACTIVITIES))
            *(is_loop_work(loops, time) ? &busy.in_loops : &busy.elsewhere) += time->seconds;
    return busy;
}

static void move_to_mpi(Pool *pool, const PollingLoops *loops, Worker *worker, double share)
{
    for (size_t i = 0, count = worker->code.count; i < count; i++) {
        CodeTime waiting = worker->code.items[i];
        if (!is_loop_work(loops, &waiting))
            continue;
        waiting.activity = ACTIVITY_MPI;
        waiting.seconds *= share;
        worker->code.items[i].seconds -= waiting.seconds;
        worker->polling_seconds += waiting.seconds;
        PUSH(pool, worker->code, waiting);
    }
}

/*
 * A loop that polls may also do the program's work, as in a search that steals tasks. So a worker's
 * time in such loops counts as waiting only where it exceeds that of the worker with most other
 * work. It is also limited to the time by which that worker's other work is longer.
 */
void count_polling_as_waiting(Run *run, const Source *source, Workers workers)
{
    const Stacks *stacks = functions_in(run, source)->stacks;
    if (!stacks || LAST(workers).team == 0)
        return;
    PollingLoops loops = find_loops(run, stacks);
    BusyTime busiest = {0};
    EACH (worker, workers) {
        BusyTime busy = busy_time(&loops, worker);
        busiest = busy.elsewhere > busiest.elsewhere ? busy : busiest;
    }
    EACH (worker, workers) {
        BusyTime busy = busy_time(&loops, worker);
        double waiting = fmin(busy.in_loops - busiest.in_loops, busiest.elsewhere - busy.elsewhere);
        if (waiting > 0)
            move_to_mpi(run->pool, &loops, worker, waiting / busy.in_loops);
    }
}
