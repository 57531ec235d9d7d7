#include "analysis/history/history.h"

#include <time.h>

#include "analysis/completeness.h"
#include "analysis/history/gate.h"
#include "analysis/run_load.h"
#include "base/path.h"

enum {
    SECONDS_PER_DAY = 86400,
    SECONDS_PER_NIGHT = SECONDS_PER_DAY / 2,
    MOST_UNDATED_REPETITIONS = 10,
    DAYS_PAST_ONE_NIGHT = 3, /* The jobs of one night may start on two dates. */
};

/* Returns the start as Unix time, or MISSING if the run has no date. */
static double start_of(const Run *run)
{
    struct tm parts = {0};
    bool is_dated = run->started && strptime(run->started, "%Y-%m-%dT%H:%M:%S", &parts);
    return is_dated ? (double)timegm(&parts) : MISSING;
}

static Runs unstored_runs(Pool *pool, Store *store, Runs runs)
{
    Runs unstored = {0};
    EACH (run, runs)
        if (!runs_find(store, (*run)->id))
            PUSH(pool, unstored, *run);
    return unstored;
}

Runs history_newest_runs(Pool *pool, Store *store, Runs runs)
{
    Runs newest = unstored_runs(pool, store, runs);
    if (newest.count)
        return newest;
    double last_start = MISSING;
    EACH (run, runs)
        last_start = fmax(last_start, start_of(*run));
    EACH (run, runs)
        if (!(last_start - start_of(*run) > SECONDS_PER_NIGHT))
            PUSH(pool, newest, *run);
    return newest;
}

bool history_may_hold_old_runs(Store *store, Runs runs)
{
    size_t undated = 0;
    EACH (run, runs)
        undated += !(*run)->started && runs_find(store, (*run)->id);
    return undated > MOST_UNDATED_REPETITIONS;
}

Mismatch history_mismatch(Run *earlier, Run *latest, Strings varying)
{
    Mismatch mismatch = setup_confounder(earlier, latest, varying);
    if (mismatch.key)
        return mismatch;
    if (!known(run_seconds(earlier)))
        return (Mismatch){.key = "clock", .a = "none", .b = time_kind_name(run_time_kind(latest))};
    return (Mismatch){NULL};
}

/* Returns how many of the stored runs come before the first of the `latest` runs. */
static size_t count_before(Store *store, Serials stored, Runs latest)
{
    size_t count = stored.count;
    EACH (run, latest) {
        int64_t serial = runs_find(store, (*run)->id);
        for (size_t i = 0; i < count; i++)
            count = stored.items[i] == serial ? i : count;
    }
    return count;
}

/* A program's name may include a date or a build number, so only the part before a digit counts. */
static Span program_stem(const Run *run)
{
    const char *name = run->app ? path_base(run->app) : "";
    return (Span){name, strcspn(name, "0123456789")};
}

static void add_day(Interner *days, const Run *run)
{
    double day = floor(start_of(run) / SECONDS_PER_DAY);
    if (known(day))
        intern(days, KEY(day));
}

/* Tells whether these runs of one set-up are enough for the gate to have decided on one of them. */
static bool has_matured(Pool *pool, Runs runs)
{
    Interner days = {pool};
    EACH (run, runs)
        add_day(&days, *run);
    return runs.count > GATE_LEAST && days.keys.count != 1;
}

/*
 * Tells whether the program keeps leaving each set-up before the gate can decide on it. That needs
 * enough abandoned set-ups, or enough days of them, to fill a history. `others` holds the program's
 * runs with other set-ups, newest first. The first `concurrent` of them ran after the present
 * set-up began, so their set-ups are still in use.
 */
static bool keeps_changing(Pool *pool, Runs others, size_t concurrent, Strings varying)
{
    Interner signatures = {pool}, days = {pool};
    LIST(Runs) setups = {0};
    size_t in_use = 0, abandoned = 0;
    for (size_t i = 0; i < others.count; i++) {
        size_t setup = intern(&signatures, span_of(setup_signature(others.items[i], varying)));
        if (setup == setups.count)
            PUSH(pool, setups, (Runs){0});
        PUSH(pool, setups.items[setup], others.items[i]);
        in_use = i < concurrent ? setups.count : in_use;
    }
    for (size_t setup = in_use; setup < setups.count; setup++) {
        if (has_matured(pool, setups.items[setup]))
            continue;
        abandoned++;
        EACH (run, setups.items[setup])
            add_day(&days, *run);
    }
    if (days.keys.count && days.keys.count < DAYS_PAST_ONE_NIGHT)
        return false;
    return abandoned >= GATE_LEAST || (abandoned > 1 && days.keys.count >= GATE_LEAST);
}

/* Takes the comparable runs newest first, and returns the gate's window oldest first. */
static Runs window_of(Pool *pool, Runs comparable, double threads)
{
    Numbers counts = {0};
    for (size_t i = comparable.count; i-- > 0;)
        PUSH(pool, counts, setup_threads(comparable.items[i]));
    bool keeps_apart = gate_threads_alternate(counts, threads);
    Runs window = {0};
    for (size_t i = 0; i < counts.count; i++)
        if (!keeps_apart || counts.items[i] == threads)
            PUSH(pool, window, comparable.items[comparable.count - 1 - i]);
    if (window.count <= GATE_WINDOW)
        return window;
    return (Runs){window.items + window.count - GATE_WINDOW, GATE_WINDOW, GATE_WINDOW};
}

History history_of(Pool *pool, Store *store, Serials stored, Runs latest, Strings varying)
{
    Run *newest = latest.items[0];
    History history = {.earlier = count_before(store, stored, latest)};
    Runs comparable = {0}, others = {0};
    size_t alike = 0, concurrent = 0;
    double threads = setup_threads(newest);
    for (size_t i = history.earlier;
         i-- > 0 && alike < GATE_WINDOW && comparable.count < GATE_LOOKBACK;) {
        Run *run = run_load(pool, store, stored.items[i]);
        run->tuning = newest->tuning;
        Mismatch mismatch = history_mismatch(run, newest, varying);
        if (!mismatch.key && run_is_complete(run)) {
            PUSH(pool, comparable, run);
            alike += !known(threads) || setup_threads(run) == threads;
            concurrent = others.count;
        } else if (mismatch.key) {
            bool is_related = span_equals(program_stem(run), program_stem(newest));
            if (!history.mismatch.key || (is_related && !others.count))
                history.mismatch = mismatch;
            if (is_related && others.count < GATE_LOOKBACK)
                PUSH(pool, others, run);
        }
    }
    history.runs = window_of(pool, comparable, threads);
    history.never_matures =
        history.runs.count < GATE_LEAST && keeps_changing(pool, others, concurrent, varying);
    return history;
}
