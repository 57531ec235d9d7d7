#include "analysis/timeline/phases.h"

#include "analysis/code/neighbours.h"
#include "analysis/code/stacks.h"
#include "analysis/part.h"
#include "analysis/run_store.h"
#include "analysis/time/agreement.h"
#include "analysis/timeline/segments.h"

/* A function needs this share of a phase's samples to give the phase its name. */
#define NAMING_PERCENT 10

/* Returns the number of the kind that is most like the mix, or of a new kind if none is close. */
static size_t kind_of(Pool *pool, Mixes *kinds, const Mix *mix)
{
    size_t found = 0;
    double nearest = MIX_DISTINCT;
    EACH (kind, *kinds)
        if (mix_distance(kind, mix) < nearest) {
            nearest = mix_distance(kind, mix);
            found = (size_t)(kind - kinds->items) + 1;
        }
    if (found)
        mix_add(&kinds->items[found - 1], mix);
    else
        PUSH(pool, *kinds, *mix);
    return found ? found : kinds->count;
}

static const Function *naming_function(const Functions *functions, const Mix *kind,
                                       const bool *is_taken)
{
    const Function *top = NULL, *working = NULL;
    double most = kind->samples * NAMING_PERCENT / 100, most_working = most;
    for (size_t i = 0; i < MIX_CLASSES - 1 && i < functions->all.count; i++) {
        if (is_taken[i])
            continue;
        if (kind->counts[i] > most) {
            most = kind->counts[i];
            top = &functions->all.items[i];
        }
        if (kind->counts[i] > most_working && !function_is_waiting(&functions->all.items[i])) {
            most_working = kind->counts[i];
            working = &functions->all.items[i];
        }
    }
    return working ? working : top;
}

/*
 * Chooses a function to name each kind. The kinds with most samples choose first, and two kinds
 * share a function only if no other one is left.
 */
static const Function **naming_functions(Pool *pool, const Functions *functions, Mixes kinds)
{
    const Function **chosen = NEW_ARRAY(pool, const Function *, kinds.count + 1);
    const bool none_taken[MIX_CLASSES] = {0};
    bool is_taken[MIX_CLASSES] = {0};
    for (size_t round = 0; round < kinds.count; round++) {
        Mix *largest = kinds.items;
        EACH (kind, kinds)
            largest = kind->samples > largest->samples ? kind : largest;
        const Function *function = naming_function(functions, largest, is_taken);
        function = function ? function : naming_function(functions, largest, none_taken);
        if (function)
            is_taken[function - functions->all.items] = true;
        chosen[largest - kinds.items + 1] = function;
        largest->samples = 0;
    }
    return chosen;
}

static void measure(const Timeline *timeline, Phase *phase, Mix range)
{
    double weights[CATEGORY_COUNT] = {0}, weight = 0, own = 0;
    phase->start = slice_start(timeline, range.first);
    phase->stop = slice_start(timeline, range.end);
    EACH (activity, timeline->activities) {
        if (activity->slice < range.first || activity->slice >= range.end)
            continue;
        weights[activity->category] += activity->weight;
        phase->samples += activity->samples;
        weight += activity->weight;
        own += activity->function == phase->function ? activity->weight : 0;
    }
    for (Category category = 0; category < CATEGORY_COUNT; category++)
        phase->category = weights[category] > weights[phase->category] ? category : phase->category;
    phase->category_percent = 100 * ratio(weights[phase->category], weight);
    phase->function_percent = phase->function ? 100 * ratio(own, weight) : MISSING;
    phase->busy_threads = ratio(weight * timeline->seconds_per_weight, phase->stop - phase->start);
}

/*
 * Returns the user's function under which a kernel function ran in this kind of phase, or NULL.
 * Call stacks have no time stamps. So the caller must hold most of the kind's samples even if the
 * samples of all other callers fell into this kind.
 */
static const Function *caller_in(Run *run, const Source *source, Mixes kinds, const Phase *phase)
{
    if (!phase->function->is_kernel || !stacks_of(run) || stacks_of(run)->source != source)
        return NULL;
    size_t place = (size_t)(phase->function - functions_in(run, source)->all.items);
    double all = 0, own = kinds.items[phase->kind - 1].counts[place];
    EACH (kind, kinds)
        all += kind->counts[place];
    Caller caller = user_caller_of_function(run, phase->function);
    return all * (1 - caller.percent / 100) < own / 2 ? caller.function : NULL;
}

/* A gap proves that no thread ran only if the samples measure time, and include the kernel. */
static const char *name_of(Run *run, const Source *source, Mixes kinds, const Phase *phase)
{
    const Function *caller = phase->function ? caller_in(run, source, kinds, phase) : NULL;
    if (caller)
        return pool_printf(run->pool, "%s > %s", caller->name, phase->function->name);
    if (phase->kind)
        return phase->function ? phase->function->name : "[many functions]";
    if (shown_part(run).focus)
        return "[outside the focus]";
    if (source_measure(run, source, MEASURE_SAMPLES_ARE_TIME) == 0)
        return "[no samples]";
    return source_flag(run, source, MEASURE_LACKS_KERNEL) ? "[off the CPU or in the kernel]"
                                                          : "[off the CPU]";
}

static const void *compute_phases(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Timeline *timeline = subject;
    Phases *phases = NEW(run->pool, Phases);
    if (!timeline)
        return phases;
    Mixes segments = segments_of(run, timeline), kinds = {0}, ranges = {0};
    EACH (mix, segments) {
        size_t kind = mix->samples > 0 ? kind_of(run->pool, &kinds, mix) : 0;
        if (phases->count && LAST(*phases).kind == kind) {
            mix_add(&LAST(ranges), mix);
            continue;
        }
        PUSH(run->pool, *phases, (Phase){.kind = kind});
        PUSH(run->pool, ranges, *mix);
    }
    const Function **names =
        naming_functions(run->pool, functions_in(run, timeline->source), kinds);
    for (size_t i = 0; i < ranges.count; i++) {
        phases->items[i].function = names[phases->items[i].kind];
        phases->items[i].name = name_of(run, timeline->source, kinds, &phases->items[i]);
        measure(timeline, &phases->items[i], ranges.items[i]);
    }
    return phases;
}

const Phases *phases_of(Run *run)
{
    return run_memo(run, compute_phases, timeline_of(run), 0);
}

static double first_phase_percent(Run *run, const Source *source)
{
    const Phases *phases = phases_of(run);
    if (phases->count < 2 || source != timeline_of(run)->source)
        return MISSING;
    const Phase *first = phases->items;
    for (const Phase *later = first + 1; later < first + phases->count; later++)
        if (later->kind == first->kind || (first->function && later->function == first->function))
            return MISSING;
    return 100 * ratio(first->stop, LAST(*phases).stop);
}

const MetricSpec phase_metrics[] = {
    {{"first_phase_percent", "First Phase", UNIT_PERCENT,
      "The share of the time in a first phase that never comes again, such as the set-up."},
     .compute = first_phase_percent},
    {{NULL}},
};

/*
 * Returns the counters of each phase. Counters that ran for a different length of time come from
 * another execution, whose phases differ, so the result is then NULL.
 */
static Quantities **counted_in(Run *run, const Phases *phases)
{
    const CounterSet *set = interval_counters(run);
    if (!set ||
        times_differ(LAST(*phases).stop, quantity_value(set->domains.items->quantities, "seconds")))
        return NULL;
    double *moments = NEW_ARRAY(run->pool, double, phases->count + 1);
    for (size_t i = 0; i < phases->count; i++)
        moments[i + 1] = phases->items[i].stop;
    return quantities_over_time(run, set, moments, phases->count);
}

static void fill_phases(Table *table)
{
    const Phases *phases = phases_of(table->run);
    Quantities **counted = phases->count ? counted_in(table->run, phases) : NULL;
    for (size_t i = 0; i < phases->count; i++) {
        const Phase *phase = &phases->items[i];
        double seconds = phase->stop - phase->start;
        const char *command = phase->kind && phases->count > 1
                                  ? part_command(table->run, phase->start, phase->stop)
                                  : NULL;
        table_add(table, VALUES(TEXT(phase->name), NUMBER(phase->kind), NUMBER(phase->start),
                                NUMBER(seconds), NUMBER(100 * ratio(seconds, LAST(*phases).stop)),
                                NUMBER(phase->function_percent),
                                TEXT(phase->kind ? category_name(phase->category) : NULL),
                                NUMBER(phase->category_percent), NUMBER(phase->busy_threads),
                                NUMBER(phase->samples),
                                NUMBER(counted ? quantity_value(counted[i], "ipc") : MISSING),
                                NUMBER(counted ? quantity_value(counted[i], "watts") : MISSING),
                                TEXT(command)));
    }
}

const TableSpec phases_table = {
    .name = "phases",
    .help = "the stretches of time in which the same functions ran",
    .columns =
        (const Column[]){
            {"name", "Phase", UNIT_CODE,
             "A phase is named after the function that ran most in it, apart from those that only "
             "wait."},
            {"kind", "Kind", UNIT_ID, "Phases that are alike share it. 0 has no samples."},
            {"start_seconds", "Start", UNIT_SECONDS},
            {"seconds", "Duration", UNIT_SECONDS, .fold = FOLD_SUM},
            {"percent", "% of time", UNIT_PERCENT, .fold = FOLD_SUM},
            {"function_percent", "In that function", UNIT_PERCENT,
             "The share of the phase's samples that are in the function it is named after."},
            {"category", "Mostly", UNIT_TEXT},
            {"category_percent", "In that category", UNIT_PERCENT},
            {"busy_threads", "Busy threads", UNIT_NUMBER,
             "The CPU time divided by the duration. A thread that spins while it waits counts as "
             "busy."},
            {"samples", "Samples", UNIT_COUNT, .fold = FOLD_SUM},
            {"ipc", "IPC", UNIT_NUMBER, "Instructions per cycle, from the interval counters."},
            {"watts", "Power (W)", UNIT_NUMBER, "From the interval counters."},
            {"command", "Command", UNIT_TEXT, "This command writes a report of this phase alone."},
            {NULL},
        },
    .needs = "slice_function",
    .fill = fill_phases,
};
