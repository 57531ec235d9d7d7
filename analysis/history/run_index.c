#include "analysis/history/run_index.h"

#include <inttypes.h>

#include "analysis/compare/setup.h"
#include "analysis/history/gate.h"
#include "analysis/metric.h"
#include "analysis/time/workers.h"
#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"

enum { SECONDS_PER_HOUR = 3600, STUDY_SIZES = 16, STUDY_REPETITIONS = 3 };

const Column entry_columns[] = {
    [ENTRY_ID] = {"id", "ID", UNIT_TEXT},
    [ENTRY_LABEL] = {"label", "Run", UNIT_TEXT},
    [ENTRY_PROGRAM] = {"program", "Program", UNIT_TEXT},
    [ENTRY_STARTED] = {"started", "Started (UTC)", UNIT_TEXT},
    [ENTRY_USER] = {"user", "User", UNIT_TEXT},
    [ENTRY_JOB] = {"job", "Job", UNIT_TEXT},
    [ENTRY_COMMAND] = {"command", "Command", UNIT_CODE},
    [ENTRY_TAGS] = {"tags", "Tags", UNIT_TEXT},
    [ENTRY_RANKS] = {"ranks", "Ranks", UNIT_COUNT},
    [ENTRY_RANKS_DECLARED] = {"ranks_declared", "Declared ranks", UNIT_COUNT},
    [ENTRY_WORKERS] =
        {"workers", "Workers", UNIT_COUNT,
         "The working threads of all processes; the ranks, if threads were not seen."},
    [ENTRY_SECONDS] = {"seconds", "Time", UNIT_DURATION},
    [ENTRY_EFFICIENCY] = {"parallel_efficiency", "Efficiency", UNIT_FRACTION,
                          "The mean time outside MPI over the total time.", .good = 0.8,
                          .bad = 0.6},
    [ENTRY_CORE_HOURS] = {"core_hours", "Core-hours", UNIT_NUMBER, "The workers times the time."},
    [ENTRY_LOST] = {"lost_core_hours", "Lost core-hours", UNIT_NUMBER,
                    "The core-hours that went into waiting and communication."},
    [ENTRY_VERDICT] = {"verdict", "Verdict", UNIT_TEXT},
    [ENTRY_SERIES] = {"series", "Series", UNIT_TEXT},
    [ENTRY_FAMILY] = {"family", "Family", UNIT_TEXT},
    [ENTRY_STAMP] = {"stamp", "Stamp", UNIT_TEXT},
    [ENTRY_TREND] = {"trend", "Trend", UNIT_TEXT, "Against the earlier runs of the same setup."},
    [ENTRY_USUAL] = {"usual_seconds", "Usual time", UNIT_DURATION,
                     "The median of up to 20 earlier runs of the same setup."},
    [ENTRY_RATIO] = {"ratio", "Against usual", UNIT_FACTOR, "The time over the usual time."},
    [ENTRY_WIDTH] = {NULL},
};

/* The user counts too: many programs take their input from the folder that they start in. */
static const char *setup_key(Run *run, Strings varying)
{
    const char *setup =
        pool_printf(run->pool, "%s\n%s", run->user ? run->user : "", setup_signature(run, varying));
    return pool_printf(run->pool, "%016" PRIx64, digest_of(span_of(setup)).hash);
}

Entry entry_of_run(Run *run, const char *verdict)
{
    Text tags = text_new(run->pool);
    EACH (tag, run->tags)
        text_join(&tags, ", ", pool_printf(run->pool, "%s=%s", tag->key, tag->value));
    /* A log that was cut short holds some of the ranks, but the job paid for them all. */
    double declared = metric_value(run, "ranks_declared");
    double workers = fmax(workers_of(run), declared), seconds = run_seconds(run);
    double efficiency = metric_value(run, "parallel_efficiency");
    double core_hours = workers * seconds / SECONDS_PER_HOUR;
    const char *size = "size";
    return (Entry){{
        [ENTRY_ID] = TEXT(run->id),
        [ENTRY_LABEL] = TEXT(run->label),
        [ENTRY_PROGRAM] = TEXT(run->app && path_base(run->app)[0] ? path_base(run->app) : NULL),
        [ENTRY_STARTED] = TEXT(run->started),
        [ENTRY_USER] = TEXT(run->user),
        [ENTRY_JOB] = TEXT(run->job),
        [ENTRY_COMMAND] = TEXT(run->command),
        [ENTRY_TAGS] = TEXT(tags.length ? tags.data : NULL),
        [ENTRY_RANKS] = NUMBER(metric_value(run, "ranks")),
        [ENTRY_RANKS_DECLARED] = NUMBER(declared),
        [ENTRY_WORKERS] = NUMBER(workers),
        [ENTRY_SECONDS] = NUMBER(seconds),
        [ENTRY_EFFICIENCY] = NUMBER(efficiency),
        [ENTRY_CORE_HOURS] = NUMBER(core_hours),
        [ENTRY_LOST] = NUMBER(core_hours * (1 - efficiency)),
        [ENTRY_VERDICT] = TEXT(verdict),
        [ENTRY_SERIES] = TEXT(setup_key(run, (Strings){0})),
        [ENTRY_FAMILY] = TEXT(setup_key(run, (Strings){&size, 1, 1})),
        [ENTRY_STAMP] = TEXT(NULL),
        [ENTRY_TREND] = TEXT(NULL),
        [ENTRY_USUAL] = NUMBER(MISSING),
        [ENTRY_RATIO] = NUMBER(MISSING),
    }};
}

Entry *entry_copy(Pool *pool, const Entry *entry)
{
    Entry *copy = NEW(pool, Entry);
    for (size_t i = 0; i < ENTRY_WIDTH; i++)
        copy->cells[i] = (Value){entry->cells[i].number, pool_copy(pool, entry->cells[i].text)};
    return copy;
}

bool entry_is_slower(const Entry *entry)
{
    return same(entry_text(entry, ENTRY_TREND), outcome_name(OUTCOME_SLOWER));
}

static void judge_series(Pool *pool, RunIndex series)
{
    Numbers history = {0};
    EACH (item, series) {
        Value *cells = (*item)->cells;
        double seconds = cells[ENTRY_SECONDS].number;
        Gate gate = {OUTCOME_UNTESTED};
        if (seconds > 0 && cells[ENTRY_PROGRAM].text) { /* nameless runs may be of anything */
            gate = gate_test(history.items, history.count, seconds, USUAL_TOLERANCE);
            PUSH(pool, history, seconds);
        }
        bool is_tested = gate.outcome != OUTCOME_UNTESTED;
        cells[ENTRY_TREND] = TEXT(is_tested ? outcome_name(gate.outcome) : NULL);
        cells[ENTRY_USUAL] = NUMBER(is_tested ? gate.median : MISSING);
        cells[ENTRY_RATIO] = NUMBER(is_tested ? gate.ratio : MISSING);
    }
}

void run_index_judge(Pool *pool, RunIndex roster)
{
    RunIndexs all_series = run_index_split(pool, roster, ENTRY_SERIES);
    EACH (series, all_series)
        judge_series(pool, *series);
}

static size_t part_of(Interner *keys, const Entry *entry, EntryField field)
{
    const Value *value = &entry->cells[field];
    if (value->text)
        return intern(keys, span_of(value->text));
    return intern(keys, known(value->number) ? KEY(value->number) : span_of(""));
}

RunIndexs run_index_split(Pool *pool, RunIndex roster, EntryField field)
{
    Interner keys = {pool};
    RunIndexs parts = {0};
    for (size_t i = roster.count; i-- > 0;)
        if (part_of(&keys, roster.items[i], field) == parts.count)
            PUSH(pool, parts, (RunIndex){0});
    for (size_t i = 0; i < roster.count && parts.items; i++) {
        RunIndex *part = &parts.items[part_of(&keys, roster.items[i], field)];
        PUSH(pool, *part, roster.items[i]);
    }
    return parts;
}

double run_index_sum(RunIndex roster, EntryField field)
{
    double sum = MISSING;
    EACH (entry, roster)
        sum = add_known(sum, entry_number(*entry, field));
    return sum;
}

double run_index_efficiency(RunIndex roster)
{
    double measured = 0;
    EACH (entry, roster)
        if (known(entry_number(*entry, ENTRY_LOST)))
            measured += entry_number(*entry, ENTRY_CORE_HOURS);
    return 1 - ratio(run_index_sum(roster, ENTRY_LOST), measured);
}

static int by_falling_loss(const void *left, const void *right)
{
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    int order = COMPARE(entry_number(b, ENTRY_LOST), entry_number(a, ENTRY_LOST));
    return order ? order : strcmp(entry_text(a, ENTRY_ID), entry_text(b, ENTRY_ID));
}

RunIndex run_index_most_wasteful(Pool *pool, RunIndex roster, size_t limit)
{
    RunIndex wasteful = {0};
    EACH (entry, roster)
        if (entry_number(*entry, ENTRY_LOST) > 0)
            PUSH(pool, wasteful, *entry);
    SORT(wasteful, by_falling_loss);
    wasteful.count = wasteful.count < limit ? wasteful.count : limit;
    return wasteful;
}

static bool has_all_ranks(const Entry *entry)
{
    double declared = entry_number(entry, ENTRY_RANKS_DECLARED);
    return !known(declared) || entry_number(entry, ENTRY_RANKS) >= declared;
}

RunIndex run_index_scaling_study(Pool *pool, RunIndex roster)
{
    RunIndex timed = {0}, study = {0};
    EACH (entry, roster)
        if (known(entry_number(*entry, ENTRY_CORE_HOURS)) && entry_text(*entry, ENTRY_PROGRAM) &&
            has_all_ranks(*entry))
            PUSH(pool, timed, *entry);
    RunIndexs families = run_index_split(pool, timed, ENTRY_FAMILY), best = {0};
    EACH (family, families) {
        RunIndexs sizes = run_index_split(pool, *family, ENTRY_WORKERS);
        if (sizes.count > 1 && sizes.count > best.count)
            best = sizes;
    }
    for (size_t i = 0; i < best.count && i < STUDY_SIZES; i++)
        for (size_t back = 1; back <= best.items[i].count && back <= STUDY_REPETITIONS; back++)
            PUSH(pool, study, best.items[i].items[best.items[i].count - back]);
    return study;
}
