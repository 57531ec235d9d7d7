#include "analysis/counters/set.h"

#include "analysis/counters/doubts.h"
#include "analysis/run_store.h"
#include "analysis/time/rank_sums.h"

enum { DOMAIN_LIMIT = 8 }; /* The counters of any further domain are only listed. */

static double rank_of(Run *run, const Source *source, double process)
{
    return store_number(run->store, "SELECT rank FROM process WHERE source = ? AND id = ?",
                        VALUES(NUMBER(source->id), NUMBER(process)));
}

static Spread spread_of(Run *run, const CounterSet *set, int64_t counter)
{
    Spread spread = {0};
    EACH_ROW (row, run->store,
              "SELECT value, process FROM counter_value"
              " WHERE source = ? AND region = ? AND counter = ? ORDER BY process",
              VALUES(NUMBER(set->source->id), NUMBER(set->region), NUMBER(counter)))
        spread_add(&spread, query_number(&row, 0), query_number(&row, 1));
    spread.min_at = rank_of(run, set->source, spread.min_at);
    spread.max_at = rank_of(run, set->source, spread.max_at);
    return spread_result(spread);
}

/*
 * Context switches and migrations happen in the kernel, so they read zero if only user code is
 * counted.
 */
static bool is_blind(const Counter *counter)
{
    return counter->meaning && counter->meaning->reach == REACH_KERNEL &&
           same(counter->parts.levels, "u");
}

static void load_counters(Run *run, CounterSet *set)
{
    EACH_ROW (row, run->store,
              "SELECT id, name, unit, state, running_percent, variation_percent FROM counter"
              " WHERE source = ? ORDER BY id",
              VALUES(NUMBER(set->source->id))) {
        Counter counter = {query_id(&row, 0)};
        query_read(&row, 1, run->pool, TEXTS(&counter.name, &counter.unit, &counter.state),
                   NUMBERS(&counter.running_percent, &counter.variation_percent));
        counter.spread = spread_of(run, set, counter.id);
        counter.parts = event_name(run->pool, counter.name);
        counter.meaning = model_event(counter_model(run), counter.parts.event);
        if (is_blind(&counter) && counter.spread.sum == 0)
            counter.state = "not measured: needs the kernel";
        set->ranks = counter.spread.count > set->ranks ? counter.spread.count : set->ranks;
        PUSH(run->pool, set->counters, counter);
    }
}

static bool is_usable(const Counter *counter)
{
    return counter->meaning && counter->spread.count && !is_blind(counter);
}

static bool belongs(const Counter *counter, const Domain *domain)
{
    return counter->meaning->reach != REACH_CORE ||
           (same(counter->parts.pmu, domain->pmu) && same(counter->parts.levels, domain->levels));
}

typedef struct {
    EventName name;
    const EventLine *meaning; /* NULL if the model does not know it */
    double percent, running_percent;
} PrintedShare;

typedef LIST(PrintedShare) PrintedShares;

static PrintedShares load_shares(Run *run, const CounterSet *set)
{
    PrintedShares shares = {0};
    EACH_ROW (row, run->store,
              "SELECT name, percent, running_percent FROM counter_share WHERE source = ?",
              VALUES(NUMBER(set->source->id))) {
        EventName name = event_name(run->pool, query_text(&row, 0));
        const EventLine *line = model_event(counter_model(run), name.event);
        bool is_share = line && span_starts(span_of(line->key), "printed_");
        PUSH(run->pool, shares,
             (PrintedShare){.name = name,
                            .meaning = is_share ? line : NULL,
                            .percent = query_number(&row, 1),
                            .running_percent = query_number(&row, 2)});
    }
    return shares;
}

/* Most printed shares name no privilege level. They have the level of the counts beside them. */
static bool share_belongs(const CounterSet *set, const PrintedShare *share, const Domain *domain)
{
    if (share->name.levels[0] && !same(share->name.levels, domain->levels))
        return false;
    return same(share->name.pmu, domain->pmu) || (!share->name.pmu[0] && set->domains.count == 1);
}

static void find_domains(Pool *pool, CounterSet *set, PrintedShares shares)
{
    EACH (counter, set->counters) {
        bool is_placed = !is_usable(counter) || counter->meaning->reach != REACH_CORE;
        for (size_t i = 0; i < set->domains.count && !is_placed; i++)
            is_placed = belongs(counter, &set->domains.items[i]);
        if (!is_placed && set->domains.count < DOMAIN_LIMIT)
            PUSH(pool, set->domains, (Domain){counter->parts.pmu, counter->parts.levels});
    }
    EACH (share, shares) {
        bool is_placed = !share->meaning || (!share->name.pmu[0] && !share->name.levels[0]);
        for (size_t i = 0; i < set->domains.count && !is_placed; i++)
            is_placed = share_belongs(set, share, &set->domains.items[i]);
        if (!is_placed && set->domains.count < DOMAIN_LIMIT)
            PUSH(pool, set->domains,
                 (Domain){.pmu = share->name.pmu, .levels = share->name.levels});
    }
    if (!set->domains.count)
        PUSH(pool, set->domains, (Domain){"", ""});
}

/*
 * Chooses a counter for each quantity: the first one that matches the quantity's earliest line in
 * events.tsv. For an event of a whole node, all the counters that match that line are added up.
 */
static void choose_counters(Run *run, const CounterSet *set, Domain *domain)
{
    const char *taken = NULL;
    domain->uses = NEW_ARRAY(run->pool, bool, set->counters.count);
    EACH (line, counter_model(run)->events) {
        if (same(taken, line->key))
            continue;
        EACH (counter, set->counters) {
            if (counter->meaning != line || !is_usable(counter) || !belongs(counter, domain))
                continue;
            domain->uses[counter - set->counters.items] = true;
            taken = line->key;
            if (line->reach != REACH_NODE)
                break;
        }
    }
}

static double scale_of(const Counter *counter)
{
    static const struct {
        const char *unit;
        double scale;
    } units[] = {{"msec", 1e-3}, {"ns", 1e-9}, {"MiB", 1 << 20}, {"Joules", 1}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (counter->unit && matches_any(counter->unit, units[i].unit))
            return units[i].scale;
    /* A time or an energy in an unknown unit could be wrong by any factor. */
    return counter->unit && counter->meaning->reach != REACH_CORE ? MISSING
                                                                  : counter->meaning->scale;
}

bool domain_is_kernel_only(const Domain *domain)
{
    return domain->levels[0] && !strchr(domain->levels, 'u');
}

bool domain_uses(const CounterSet *set, const Domain *domain, int64_t counter)
{
    return counter >= 1 && (uint64_t)counter <= set->counters.count && domain->uses[counter - 1];
}

void domain_add(const CounterSet *set, const Domain *domain, Quantities *quantities,
                int64_t counter, double value)
{
    const Counter *chosen =
        domain_uses(set, domain, counter) ? &set->counters.items[counter - 1] : NULL;
    /*
     * In system-wide counting, the task clock runs on idle CPUs too, so it does not measure work.
     */
    if (chosen && !(set->is_system_wide && same(chosen->meaning->key, "task_clock")))
        quantities_add(quantities, chosen->meaning->key, value * scale_of(chosen));
}

static double total_of(Run *run, CounterSet *set, const Counter *counter)
{
    if (counter->meaning->reach != REACH_NODE) {
        set->is_uneven |= counter->spread.count < set->ranks;
        return counter->spread.sum * ((double)set->ranks / (double)counter->spread.count);
    }
    double total = store_number(
        run->store,
        "SELECT CASE WHEN max(node IS NULL AND ranks > 1) THEN NULL ELSE sum(most) END FROM"
        " (SELECT node, count(*) AS ranks, max(value) AS most"
        " FROM counter_value AS v LEFT JOIN process AS p ON p.source = ?1 AND p.id = v.process"
        " WHERE v.source = ?1 AND region = ?2 AND counter = ?3"
        " GROUP BY node)",
        VALUES(NUMBER(set->source->id), NUMBER(set->region), NUMBER(counter->id)));
    set->has_unplaced_nodes |= !known(total);
    return total;
}

static bool is_of_other_cores(const CounterSet *set, const Counter *counter, const Domain *domain)
{
    EACH (other, set->domains)
        if (other->pmu[0] && same(other->pmu, counter->parts.pmu))
            return !same(other->pmu, domain->pmu);
    return false;
}

static void add_counts(Run *run, CounterSet *set, Domain *domain)
{
    domain->running_percent = MISSING;
    for (size_t id = 1; id <= set->counters.count; id++) {
        const Counter *counter = &set->counters.items[id - 1];
        if (!is_of_other_cores(set, counter, domain))
            domain->running_percent = fmin(domain->running_percent, counter->running_percent);
        if (!domain->uses[id - 1])
            continue;
        domain_add(set, domain, domain->quantities, (int64_t)id, total_of(run, set, counter));
        quantities_note_running(domain->quantities, counter->meaning->key,
                                counter->running_percent);
        if (counter->meaning->reach != REACH_CORE)
            continue;
        domain->kinds++;
        domain->work =
            fmax(domain->work, counter->spread.sum * known_or(counter->running_percent, 100));
    }
}

static void add_printed_shares(const CounterSet *set, Domain *domain, PrintedShares shares)
{
    EACH (share, shares) {
        if (!share->meaning || !share_belongs(set, share, domain))
            continue;
        const char *key = share->meaning->key;
        if (quantity_of(domain->quantities, key).basis == BASIS_MEASURED)
            continue;
        quantities_add(domain->quantities, key, share->percent * share->meaning->scale);
        quantities_note_running(domain->quantities, key, share->running_percent);
    }
}

static void add_unless_counted(Quantities *quantities, const char *key, double value)
{
    if (quantity_of(quantities, key).basis != BASIS_MEASURED)
        quantities_add(quantities, key, value);
}

/*
 * An MPI profiler counts events only in the thread that calls MPI, but gives the CPU time of all
 * threads. That thread's time is therefore limited to the wall time.
 */
static void add_times(Run *run, const CounterSet *set, Quantities *quantities)
{
    const Source *source = set->source;
    const RankSums *sums = rank_sums(run, source, set->region);
    double wall = sums->longest, user = sums->user, system = sums->system;
    if (!set->region) {
        wall = known_or(source_measure(run, source, MEASURE_WALL_SECONDS), wall);
        user = known_or(source_measure(run, source, MEASURE_USER_SECONDS), user);
        system = known_or(source_measure(run, source, MEASURE_SYSTEM_SECONDS), system);
        quantities_add(quantities, "node_joules",
                       store_number(run->store, "SELECT sum(joules) FROM node WHERE source = ?",
                                    VALUES(NUMBER(source->id))));
    }
    quantities_add(quantities, "seconds", known_or(wall, rates_seconds(set->rates)));
    if (set->is_system_wide)
        return;
    quantities_add(quantities, "thread_seconds", sums->mpi_threads_cpu);
    add_unless_counted(quantities, "user_seconds", user);
    add_unless_counted(quantities, "system_seconds", system);
}

/*
 * Tells whether `a` should give the run's metrics rather than `b`. Among kinds of core, the one
 * that did the work is preferred. Among privilege levels that include the program's code, the one
 * with most quantities is.
 */
static bool speaks_better(const Domain *a, const Domain *b)
{
    if (domain_is_kernel_only(a) != domain_is_kernel_only(b))
        return domain_is_kernel_only(b);
    if (same(a->pmu, b->pmu) && a->kinds != b->kinds)
        return a->kinds > b->kinds;
    if (a->work == b->work) /* This happens with shares that come without counts. */
        return same(a->pmu, "cpu_core") && !same(b->pmu, "cpu_core");
    return a->work > b->work;
}

static const void *compute_set(Run *run, const void *source, int64_t region)
{
    CounterSet *set = NEW(run->pool, CounterSet);
    *set = (CounterSet){source, region};
    set->is_system_wide = source_flag(run, source, MEASURE_SYSTEM_WIDE);
    load_counters(run, set);
    set->rates = cpu_rates(run, source, region);
    PrintedShares shares = load_shares(run, set);
    if (!set->counters.count && !shares.count)
        return NULL;
    find_domains(run->pool, set, shares);
    EACH (domain, set->domains) {
        domain->quantities = quantities_new(run);
        choose_counters(run, set, domain);
        add_counts(run, set, domain);
        add_printed_shares(set, domain, shares);
        add_times(run, set, domain->quantities);
        rates_add(set->rates, domain->quantities);
        withhold_impossible(run, set, domain);
        if (speaks_better(domain, set->domains.items)) {
            Domain first = set->domains.items[0];
            set->domains.items[0] = *domain;
            *domain = first;
        }
    }
    return set;
}

const CounterSet *counter_set(Run *run, const Source *source, int64_t region)
{
    return run_memo(run, compute_set, source, region);
}
