/* Threads that wait for each other. */
#include "analysis/code/stacks.h"
#include "analysis/findings/rules/code.h"

enum { FUNCTIONS_TRIED = 100 };

/* Workers run a function too if they have this much of the main thread's time in it. */
#define SHARED 0.1
/* Every thread enters the kernel now and then, so there they need this much. */
#define SHARED_KERNEL 0.2
#define NOTABLE 0.2 /* of the serial part, for a function to be blamed for it */
#define SIGMAS 3
#define LOCKS "*_lock*|*_unlock*|*mutex*|*critical*|*atomic*"
#define LANGUAGE_LIBRARIES "libc.*|libc-*|libstdc++*|libc++*|libgfortran*|libifcore*"
#define MEETINGS "*barrier*|*cond_*|*sem_*"

/* The working threads of the process that decides the run's length. */
typedef struct {
    const Places *places;
    LIST(const Place *) threads;
    const Place *main;
} Team;

static double work_of(const RuleContext *context, const Places *places, const Place *thread)
{
    return thread_time(context, thread) -
           known_or(thread_time_in(context, places, thread, RUNTIMES), 0);
}

static Team team_of(RuleContext *context)
{
    Team team = {check_samples(context)};
    if (!team.places)
        return team;
    if (team.places->are_mixed) {
        check_needs(context, "thread-times");
        return (Team){0};
    }
    const Place *busiest = NULL;
    EACH (thread, team.places->threads)
        if (is_worker(team.places, *thread) &&
            (!busiest ||
             work_of(context, team.places, *thread) > work_of(context, team.places, busiest)))
            busiest = *thread;
    if (busiest)
        EACH (thread, busiest->parent->parts)
            if (is_worker(team.places, *thread))
                PUSH(context->run->pool, team.threads, *thread);
    if (team.threads.count < 2 || threads_come_and_go(context)) {
        check_needs(context, team.threads.count < 2 ? "threads" : "lasting-threads");
        return (Team){0};
    }
    team.main = team.threads.items[0];
    return team;
}

typedef struct {
    double time;
    const Function *function; /* the longest that has a name */
    double function_time;
} Serial;

/* The longest that any other thread of its process spent in the function. */
static double longest_in_others(const RuleContext *context, const Place *thread,
                                const Function *function)
{
    double share = store_number(
        context->run->store,
        "SELECT max(percent * CASE WHEN ?5 THEN thread.seconds ELSE weight END) / 100 FROM thread"
        " CROSS JOIN function_time AS f ON f.source = ?1 AND f.thread = thread.id AND function = ?2"
        " WHERE thread.source = ?1 AND process = ?3 AND thread.id <> ?4",
        VALUES(NUMBER(context->source->id), NUMBER(function->id), NUMBER(thread->parent->id),
               NUMBER(thread->id), NUMBER(context->is_timed)));
    return known_or(share, 0);
}

static double lead_in_time(const RuleContext *context, const Team *team)
{
    double longest = 0;
    EACH (thread, team->threads)
        if (*thread != team->main)
            longest = fmax(longest, thread_time(context, *thread));
    return thread_time(context, team->main) - longest -
           known_or(thread_time_in(context, team->places, team->main, "MPI"), 0);
}

/* The main thread's time in the functions that the workers do not run. */
static Serial own_functions(const RuleContext *context, const Team *team, HotList list)
{
    double time = thread_time(context, team->main);
    Serial serial = {0};
    for (size_t i = 0; i < list.count && i < FUNCTIONS_TRIED; i++) {
        const Function *function = list.items[i].function;
        double own = list.items[i].share * time;
        bool is_kernel = same(function->category, category_name(CATEGORY_SYSTEM));
        if (function->category && matches_any(function->category, RUNTIMES))
            continue;
        double others = longest_in_others(context, team->main, function);
        if (others > (is_kernel ? SHARED_KERNEL : SHARED) * own)
            continue;
        serial.time += is_kernel ? own - others : own;
        if (!serial.function && has_name(function))
            serial = (Serial){serial.time, function, own};
    }
    return serial;
}

/*
 * What the main thread does alone. Its lead in time shows that only where the workers sleep, and
 * may also be a larger share of their work. Functions tell these apart, as far as they were
 * recorded.
 */
static Serial serial_of(const RuleContext *context, const Team *team)
{
    HotList list = hot_functions(context->run, context->source, team->main);
    double unlisted = 1;
    for (size_t i = 0; i < list.count && i < FUNCTIONS_TRIED; i++)
        unlisted -= list.items[i].share;
    Serial serial = own_functions(context, team, list);
    double unexplained = lead_in_time(context, team) - serial.time;
    serial.time += fmax(fmin(unexplained, unlisted * thread_time(context, team->main)), 0);
    serial.time = fmin(serial.time, work_of(context, team->places, team->main));
    if (serial.function_time < NOTABLE * serial.time)
        serial.function = NULL;
    return serial;
}

static bool is_library(const Function *function)
{
    if (function && function->module && matches_any(function->module, LANGUAGE_LIBRARIES))
        return true;
    return function && function->category && !matches_any(function->category, "Binary|Others");
}

static void serial_part(RuleContext *context)
{
    Team team = team_of(context);
    if (!team.places)
        return;
    Serial serial = serial_of(context, &team);
    if (!(serial.time > threshold(context, "share") * context->whole))
        return;
    Blame at = blame_thread(team.places, team.main);
    const Function *caller =
        is_library(serial.function)
            ? if_notable(user_caller_of_function(context->run, serial.function)).function
            : NULL;
    at.function = caller ? caller : serial.function;
    double count = (double)team.threads.count;
    bool is_interpreted = at.function && is_interpreter(at.function->module);
    check_fire(context, (Finding){.variant = is_interpreted ? "interpreter" : NULL,
                                  .seconds = serial.time * (1 - 1 / count),
                                  .at = at,
                                  .evidence = {time_blank(context, "alone", serial.time),
                                               COUNT_BLANK("others", count - 1),
                                               FLAG_BLANK("library", is_library(at.function))}});
}

static const char *schedule_variant(const RuleContext *context, const Team *team,
                                    const Function *function)
{
    bool is_openmp =
        thread_time_in(context, team->places, &team->places->run, "OMP") > 0 ||
        (function && matches_any(function->symbol, "*omp_*|*.omp*|*$omp*|*par_region*"));
    const char *schedule = run_property(context->run, SECTION_ENVIRONMENT, "OMP_SCHEDULE");
    if (!is_openmp)
        return "plain";
    return schedule && matches_any(schedule, "*dynamic*|*guided*") ? "dynamic" : NULL;
}

/* Outside OpenMP, threads often have different jobs, which need not be equally long. */
static bool has_own_role(const RuleContext *context, const Place *thread)
{
    HotList list = hot_functions(context->run, context->source, thread);
    const Function *function = hottest(list, "Binary|Math|Others", true);
    return list.count && (!function || !(longest_in_others(context, thread, function) > 0));
}

static void thread_imbalance(RuleContext *context)
{
    Team team = team_of(context);
    if (!team.places)
        return;
    double serial = serial_of(context, &team).time;
    Spread work = {0};
    EACH (thread, team.threads)
        spread_add(&work,
                   work_of(context, team.places, *thread) - (*thread == team.main ? serial : 0),
                   (double)(thread - team.threads.items));
    double gap = work.max - spread_mean(work), rate = context->samples / context->whole;
    if (!(spread_mean(work) < threshold(context, "balance") * work.max))
        return;
    if (work.max * rate < threshold(context, "samples"))
        check_needs(context, "more-samples");
    if (context->needs || gap * rate <= SIGMAS * sqrt(work.max * rate))
        return;
    const Place *busiest = team.threads.items[(size_t)work.max_at];
    Blame at = blame_thread(team.places, busiest);
    at.function = hottest(hot_functions(context->run, context->source, busiest), RUNTIMES, false);
    const char *variant = schedule_variant(context, &team, at.function);
    if (same(variant, "plain") && has_own_role(context, busiest))
        return;
    check_fire(context, (Finding){.variant = variant,
                                  .seconds = gap,
                                  .at = at,
                                  .evidence = {time_blank(context, "busiest", work.max),
                                               time_blank(context, "mean", spread_mean(work)),
                                               time_blank(context, "least", work.min),
                                               COUNT_BLANK("threads", work.count)}});
}

static void unsplit_overhead(RuleContext *context)
{
    const Places *places = check_samples(context);
    double lost = places ? thread_time_in(context, places, &places->run, "OMP|Pthread") : MISSING;
    if (lost > threshold(context, "unsplit_share") * context->whole)
        check_fire(context, (Finding){.variant = "unsplit", .seconds = lost});
}

/*
 * A stripped runtime spins in unnamed code, so the named entry points must tell what it waits for.
 */
static bool is_locking(HotList list)
{
    double all = 0, named = 0, locks = 0;
    EACH (hot, list) {
        if (!same(hot->function->category, category_name(CATEGORY_OMP)))
            continue;
        all += hot->share;
        named += has_name(hot->function) ? hot->share : 0;
        locks += matches_any(hot->function->name, LOCKS) ? hot->share : 0;
    }
    return locks > named / 2 && locks > all / 10;
}

static const char *overhead_variant(HotList list, bool is_openmp, const Function *inside)
{
    if (is_openmp)
        return is_locking(list) ? "locks" : NULL;
    return inside && matches_any(inside->name, MEETINGS) ? "meetings" : "locks";
}

static void runtime_overhead(RuleContext *context)
{
    Team team = team_of(context);
    if (!team.places) {
        unsplit_overhead(context);
        return;
    }
    Spread lost = {0};
    EACH (thread, team.threads)
        spread_add(&lost, thread_time_in(context, team.places, *thread, "OMP|Pthread"),
                   (double)(thread - team.threads.items));
    if (!(lost.count && lost.min > threshold(context, "share") * context->whole))
        return;
    const Place *least = team.threads.items[(size_t)lost.min_at];
    bool is_openmp = thread_time_in(context, team.places, least, "OMP") > lost.min / 2;
    HotList list = hot_functions(context->run, context->source, least);
    const Function *inside = hottest(list, is_openmp ? "OMP" : "Pthread", true);
    Caller caller = if_notable(
        user_caller_of_category(context->run, is_openmp ? CATEGORY_OMP : CATEGORY_PTHREAD));
    check_fire(context, (Finding){.variant = overhead_variant(list, is_openmp, inside),
                                  .seconds = lost.min,
                                  .at = {.function = caller.function ? caller.function : inside},
                                  .evidence = {COUNT_BLANK("threads", lost.count),
                                               CODE_BLANK("inside", inside ? inside->name : NULL),
                                               FLAG_BLANK("called", caller.function)}});
}

const Rule thread_rules[] = {
    {"serial-part", serial_part, CONFIDENCE_HIGH},
    {"thread-imbalance", thread_imbalance, CONFIDENCE_HIGH},
    {"runtime-overhead", runtime_overhead, CONFIDENCE_HIGH},
    {NULL},
};
