#include "analysis/history/run_index.h"

#include <inttypes.h>

#include "analysis/compare/setup.h"
#include "analysis/completeness.h"
#include "analysis/history/gate.h"
#include "analysis/metric.h"
#include "analysis/time/account.h"
#include "analysis/time/allocation.h"
#include "analysis/time/breakdown.h"
#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"
#include "store/vocabulary.h"

enum { SECONDS_PER_HOUR = 3600, STUDY_SIZES = 16, STUDY_REPETITIONS = 3 };

const Column index_columns[] = {
    [INDEX_ID] = {"id", "ID", UNIT_TEXT},
    [INDEX_LABEL] = {"label", "Run", UNIT_TEXT},
    [INDEX_PROGRAM] = {"program", "Program", UNIT_TEXT},
    [INDEX_STARTED] = {"started", "Started (UTC)", UNIT_TEXT},
    [INDEX_USER] = {"user", "User", UNIT_TEXT},
    [INDEX_ACCOUNT] = {"account", "Account", UNIT_TEXT},
    [INDEX_JOB] = {"job", "Job", UNIT_TEXT},
    [INDEX_STATE] = {"state", "State", UNIT_TEXT},
    [INDEX_COMMAND] = {"command", "Command", UNIT_CODE},
    [INDEX_TAGS] = {"tags", "Tags", UNIT_TEXT},
    [INDEX_RANKS] = {"ranks", "Ranks", UNIT_COUNT},
    [INDEX_RANKS_DECLARED] = {"ranks_declared", "Declared ranks", UNIT_COUNT},
    [INDEX_WORKERS] =
        {"workers", "Workers", UNIT_COUNT,
         "The working threads of all processes; the ranks, if threads were not seen."},
    [INDEX_CORES] = {"cores", "Cores", UNIT_COUNT,
                     "Those that the job was given, or else its workers."},
    [INDEX_SECONDS] = {"seconds", "Time", UNIT_DURATION},
    [INDEX_EFFICIENCY] = {"parallel_efficiency", "Efficiency", UNIT_FRACTION,
                          "The share of the core-hours that is not lost.", .good = 0.8, .bad = 0.6},
    [INDEX_CORE_HOURS] = {"core_hours", "Core-hours", UNIT_NUMBER, "The cores times the time."},
    [INDEX_LOST] = {"lost_core_hours", "Lost core-hours", UNIT_NUMBER,
                    "The core-hours that stood idle, or went into waiting and communication."},
    [INDEX_CAUSE] = {"cause", "Cause", UNIT_TEXT},
    [INDEX_VERDICT] = {"verdict", "Verdict", UNIT_TEXT},
    [INDEX_INCOMPLETE] = {"incomplete", "Incomplete", UNIT_TEXT},
    [INDEX_SERIES] = {"series", "Series", UNIT_TEXT},
    [INDEX_FAMILY] = {"family", "Family", UNIT_TEXT},
    [INDEX_STAMP] = {"stamp", "Stamp", UNIT_TEXT},
    [INDEX_TREND] = {"trend", "Trend", UNIT_TEXT, "Against the earlier runs of the same setup."},
    [INDEX_USUAL] = {"usual_seconds", "Usual time", UNIT_DURATION,
                     "The median of up to 20 earlier runs of the same setup."},
    [INDEX_RATIO] = {"ratio", "Against usual", UNIT_FACTOR, "The time over the usual time."},
    [INDEX_COLUMN_COUNT] = {NULL},
};

/*
 * The user is part of the key, because many programs read their input from the folder that they
 * start in.
 */
static const char *setup_key(Run *run, Strings varying)
{
    const char *setup =
        pool_printf(run->pool, "%s\n%s", run->user ? run->user : "", setup_signature(run, varying));
    return pool_printf(run->pool, "%016" PRIx64, digest_of(span_of(setup)).hash);
}

/* Returns the title of the largest part of the Summary's bar that counts as lost. */
static const char *cause_in_profile(Run *run)
{
    const Account *account = account_of(run);
    TimeParts parts = account ? time_parts(run, account) : (TimeParts){0};
    TimePart largest = {.title = "Waiting"};
    EACH (part, parts)
        if (state_is_lost(part->state) && part->seconds > largest.seconds)
            largest = *part;
    return largest.title;
}

static void fill_from_profile(Value *cells, Run *run)
{
    /* A log that was cut short holds only some of the ranks, but the job paid for them all. */
    double declared = metric_value(run, METRIC_RANKS_DECLARED);
    double workers = fmax(workers_of(run), declared), seconds = run_seconds(run);
    double efficiency = known_or(metric_value(run, METRIC_WORKER_EFFICIENCY),
                                 metric_value(run, METRIC_PARALLEL_EFFICIENCY));
    double core_hours = workers * seconds / SECONDS_PER_HOUR, lost = core_hours * (1 - efficiency);
    const char *threads = "threads", *size = "size";
    cells[INDEX_RANKS] = NUMBER(metric_value(run, METRIC_RANKS));
    cells[INDEX_RANKS_DECLARED] = NUMBER(declared);
    cells[INDEX_WORKERS] = cells[INDEX_CORES] = NUMBER(workers);
    cells[INDEX_SECONDS] = NUMBER(seconds);
    cells[INDEX_EFFICIENCY] = NUMBER(efficiency);
    cells[INDEX_CORE_HOURS] = NUMBER(core_hours);
    cells[INDEX_LOST] = NUMBER(lost);
    cells[INDEX_CAUSE] = TEXT(lost > 0 ? cause_in_profile(run) : NULL);
    cells[INDEX_SERIES] = TEXT(setup_key(run, (Strings){&threads, 1, 1}));
    cells[INDEX_FAMILY] = TEXT(setup_key(run, (Strings){&size, 1, 1}));
}

/*
 * The waiting that a profile shows may be the same time as the idle cores in the accounting. So the
 * larger of the two losses counts, and not their sum.
 */
static void fill_from_allocation(Value *cells, Run *run, const Allocation *job)
{
    static const char *const causes[] = {
        [CORES_UNKNOWN] = NULL,
        [CORES_BUSY] = "Small losses of busy jobs",
        [CORES_HALF] = "Half of the CPUs used",
        [CORES_SERIAL] = "Serial on many cores",
        [CORES_IDLE] = "Idle cores",
        [CORES_DORMANT] = "GPU jobs that hardly run",
    };
    double core_hours = allocation_core_hours(job), idle = allocation_idle_core_hours(job);
    cells[INDEX_ACCOUNT] = TEXT(run_property(run, SECTION_EXPERIMENT, PROPERTY_ACCOUNT));
    cells[INDEX_STATE] = TEXT(run_property(run, SECTION_EXPERIMENT, PROPERTY_STATE));
    cells[INDEX_SECONDS] = NUMBER(known_or(cells[INDEX_SECONDS].number, job->seconds));
    if (!known(core_hours) || core_hours < cells[INDEX_LOST].number)
        return;
    if (idle > known_or(cells[INDEX_LOST].number, -1)) {
        cells[INDEX_LOST] = NUMBER(idle);
        cells[INDEX_CAUSE] = TEXT(idle > 0 ? causes[allocation_core_use(run, job)] : NULL);
    }
    cells[INDEX_CORES] = NUMBER(job->cores);
    cells[INDEX_CORE_HOURS] = NUMBER(core_hours);
    cells[INDEX_EFFICIENCY] = NUMBER(1 - ratio(cells[INDEX_LOST].number, core_hours));
}

IndexRow index_row_of_run(Run *run, const char *verdict)
{
    Text tags = text_new(run->pool);
    EACH (tag, run->tags)
        text_join(&tags, ", ", pool_printf(run->pool, "%s=%s", tag->key, tag->value));
    IndexRow row = {0};
    Value *cells = row.cells;
    for (size_t i = 0; i < INDEX_COLUMN_COUNT; i++)
        cells[i] = NUMBER(MISSING);
    cells[INDEX_ID] = TEXT(run->id);
    cells[INDEX_LABEL] = TEXT(run->label);
    cells[INDEX_PROGRAM] = TEXT(run->app && path_base(run->app)[0] ? path_base(run->app) : NULL);
    cells[INDEX_STARTED] = TEXT(run->started);
    cells[INDEX_USER] = TEXT(run->user);
    cells[INDEX_JOB] = TEXT(run->job);
    cells[INDEX_COMMAND] = TEXT(run->command);
    cells[INDEX_TAGS] = TEXT(tags.length ? tags.data : NULL);
    cells[INDEX_VERDICT] = TEXT(verdict);
    cells[INDEX_INCOMPLETE] = TEXT(run_incomplete_code(run));
    if (!run_is_only_accounting(run))
        fill_from_profile(cells, run);
    const Allocation *job = allocation_of(run);
    if (job)
        fill_from_allocation(cells, run, job);
    return row;
}

IndexRow *index_row_copy(Pool *pool, const IndexRow *row)
{
    IndexRow *copy = NEW(pool, IndexRow);
    for (size_t i = 0; i < INDEX_COLUMN_COUNT; i++)
        copy->cells[i] = (Value){row->cells[i].number, pool_copy(pool, row->cells[i].text)};
    return copy;
}

bool index_row_is_slower(const IndexRow *row)
{
    return same(index_row_text(row, INDEX_TREND), outcome_name(OUTCOME_SLOWER));
}

/* `times` and `workers` describe the earlier runs of a series, oldest first. */
static Gate gate_of(Numbers times, Numbers workers, const IndexRow *row)
{
    double window[GATE_WINDOW], own = index_row_number(row, INDEX_WORKERS);
    bool keeps_apart = gate_threads_alternate(workers, own);
    size_t first = GATE_WINDOW;
    for (size_t i = times.count; i-- > 0 && first > 0;)
        if (!keeps_apart || workers.items[i] == own)
            window[--first] = times.items[i];
    return gate_test(window + first, GATE_WINDOW - first, index_row_number(row, INDEX_SECONDS),
                     USUAL_TOLERANCE);
}

static void judge_series(Pool *pool, RunIndex series)
{
    Numbers times = {0}, workers = {0};
    EACH (row, series) {
        Value *cells = (*row)->cells;
        bool is_complete = index_row_is_complete(*row);
        Gate gate = {.outcome = OUTCOME_UNTESTED};
        /* Runs without a program name may be of any program, so they have no history. */
        if (is_complete && cells[INDEX_SECONDS].number > 0 && cells[INDEX_PROGRAM].text) {
            gate = gate_of(times, workers, *row);
            PUSH(pool, times, cells[INDEX_SECONDS].number);
            PUSH(pool, workers, cells[INDEX_WORKERS].number);
        }
        bool is_tested = gate.outcome != OUTCOME_UNTESTED;
        const char *trend = is_tested ? outcome_name(gate.outcome) : NULL;
        if (gate_is_implausible(&gate))
            trend = "implausible";
        cells[INDEX_TREND] = TEXT(is_complete ? trend : "incomplete");
        cells[INDEX_USUAL] = NUMBER(is_tested ? gate.median : MISSING);
        cells[INDEX_RATIO] = NUMBER(is_tested ? gate.ratio : MISSING);
    }
}

void run_index_judge(Pool *pool, RunIndex rows)
{
    RunIndexParts all_series = run_index_split(pool, rows, INDEX_SERIES);
    EACH (series, all_series)
        if (index_row_is_profiled(LAST(*series)))
            judge_series(pool, *series);
}

static size_t part_of(Interner *keys, const IndexRow *row, IndexColumn column)
{
    const Value *value = &row->cells[column];
    if (value->text)
        return intern(keys, span_of(value->text));
    return intern(keys, known(value->number) ? KEY(value->number) : span_of(""));
}

RunIndexParts run_index_split(Pool *pool, RunIndex rows, IndexColumn column)
{
    Interner keys = {pool};
    RunIndexParts parts = {0};
    for (size_t i = rows.count; i-- > 0;)
        if (part_of(&keys, rows.items[i], column) == parts.count)
            PUSH(pool, parts, (RunIndex){0});
    for (size_t i = 0; i < rows.count && parts.items; i++) {
        RunIndex *part = &parts.items[part_of(&keys, rows.items[i], column)];
        PUSH(pool, *part, rows.items[i]);
    }
    return parts;
}

double run_index_sum(RunIndex rows, IndexColumn column)
{
    double sum = MISSING;
    EACH (row, rows)
        sum = add_known(sum, index_row_number(*row, column));
    return sum;
}

typedef struct {
    RunIndex rows;
    double sum;
    size_t place;
} RankedPart;

static int by_falling_sum(const void *left, const void *right)
{
    const RankedPart *a = left, *b = right;
    int order = COMPARE(known_or(b->sum, -1), known_or(a->sum, -1));
    return order ? order : COMPARE(a->place, b->place);
}

RunIndexParts run_index_ranked(Pool *pool, RunIndex rows, IndexColumn column, IndexColumn by)
{
    RunIndexParts parts = run_index_split(pool, rows, column);
    LIST(RankedPart) ranked = {0};
    EACH (part, parts)
        PUSH(pool, ranked,
             (RankedPart){.rows = *part, .sum = run_index_sum(*part, by), .place = ranked.count});
    SORT(ranked, by_falling_sum);
    parts.count = 0;
    EACH (part, ranked)
        PUSH(pool, parts, part->rows);
    return parts;
}

double run_index_efficiency(RunIndex rows)
{
    double measured = 0;
    EACH (row, rows)
        if (known(index_row_number(*row, INDEX_LOST)))
            measured += index_row_number(*row, INDEX_CORE_HOURS);
    return 1 - ratio(run_index_sum(rows, INDEX_LOST), measured);
}

static int by_falling_loss(const void *left, const void *right)
{
    const IndexRow *a = *(IndexRow *const *)left, *b = *(IndexRow *const *)right;
    int order = COMPARE(index_row_number(b, INDEX_LOST), index_row_number(a, INDEX_LOST));
    return order ? order : strcmp(index_row_text(a, INDEX_ID), index_row_text(b, INDEX_ID));
}

RunIndex run_index_most_wasteful(Pool *pool, RunIndex rows, size_t limit)
{
    RunIndex wasteful = {0};
    EACH (row, rows)
        if (index_row_number(*row, INDEX_LOST) > 0)
            PUSH(pool, wasteful, *row);
    SORT(wasteful, by_falling_loss);
    wasteful.count = wasteful.count < limit ? wasteful.count : limit;
    return wasteful;
}

RunIndex run_index_scaling_study(Pool *pool, RunIndex rows)
{
    RunIndex timed = {0}, study = {0};
    EACH (row, rows)
        if (index_row_is_profiled(*row) && known(index_row_number(*row, INDEX_CORE_HOURS)) &&
            index_row_text(*row, INDEX_PROGRAM) && index_row_is_complete(*row))
            PUSH(pool, timed, *row);
    RunIndexParts families = run_index_split(pool, timed, INDEX_FAMILY), best = {0};
    EACH (family, families) {
        RunIndexParts sizes = run_index_split(pool, *family, INDEX_WORKERS);
        if (sizes.count > 1 && sizes.count > best.count)
            best = sizes;
    }
    for (size_t i = 0; i < best.count && i < STUDY_SIZES; i++)
        for (size_t back = 1; back <= best.items[i].count && back <= STUDY_REPETITIONS; back++)
            PUSH(pool, study, best.items[i].items[best.items[i].count - back]);
    return study;
}
