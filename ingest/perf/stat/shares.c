#include "ingest/perf/stat/shares.h"

#include "store/event_name.h"

/*
 * Two groups of metrics may print the same share from multiplexed counts. It is dropped if they
 * differ by more than this.
 */
#define MOST_POINTS_APART 5

typedef struct {
    double sum, count;
    double latest, running_percent;
    size_t execution; /* the execution that `latest` is from */
    bool is_ambiguous;
} Share;

struct Shares {
    Interner names, pmus;
    LIST(Share) all;
    LIST(size_t) open; /* the shares that still wait for their running time */
    Text name;
    size_t execution;
    const char *pmu;   /* the next share's kind of core; empty if there is only one */
    bool is_in_group;  /* below a group's title, and not beside a count */
    bool is_of_a_part; /* the rows are for one CPU or interval, not the whole run */
};

Shares *shares_new(Pool *pool)
{
    Shares *shares = NEW(pool, Shares);
    *shares = (Shares){.names = {pool}, .pmus = {pool}, .name = text_new(pool), .pmu = ""};
    return shares;
}

void shares_begin_execution(Shares *shares)
{
    shares->execution++;
    shares->pmu = "";
    shares->is_in_group = shares->is_of_a_part = false;
}

/*
 * Returns the name that follows the unit of a percentage. Arm, AMD and Intel each spell that unit
 * differently.
 */
static Span share_name(Span text)
{
    static const char *const units[] = {"percent of slots", "%slots", "%"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (span_starts(text, units[i]))
            return span_trim(span_after(text, strlen(units[i])));
    return (Span){0};
}

static void begin_metrics(Shares *shares, const StatRow *row)
{
    Pool *scratch = pool_new();
    Span written = row->qualifier.length ? row->qualifier : row->group_pmu;
    const char *pmu = written.length ? span_copy(scratch, written)
                                     : event_name(scratch, span_copy(scratch, row->event)).pmu;
    shares->pmu = is_core_pmu(pmu) ? intern_string(&shares->pmus, span_of(pmu)) : "";
    shares->is_in_group = row->is_group_title;
    shares->open.count = 0;
    pool_free(scratch);
}

static Share *share_named(Shares *shares, Span name)
{
    text_clear(&shares->name);
    text_add_clean(&shares->name, name);
    if (shares->pmu[0])
        text_printf(&shares->name, " [%s]", shares->pmu);
    size_t number = intern(&shares->names, text_span(&shares->name));
    if (number == shares->all.count)
        PUSH(shares->names.pool, shares->all, (Share){.running_percent = MISSING});
    return &shares->all.items[number];
}

/* Under one title, perf may go on to the other kind of core without saying so. */
static const char *next_kind_of_core(const char *pmu)
{
    return same(pmu, "cpu_core") ? "cpu_atom" : same(pmu, "cpu_atom") ? "cpu_core" : NULL;
}

static void add_share(Shares *shares, const StatRow *row)
{
    Span name = share_name(row->metric_unit);
    if (!known(row->metric) || !name.length || span_find(name, " "))
        return; /* "of all branches" and the like follow from the counts */
    Share *share = share_named(shares, name);
    if (share->execution == shares->execution && shares->is_in_group &&
        next_kind_of_core(shares->pmu)) {
        shares->pmu = next_kind_of_core(shares->pmu);
        shares->is_in_group = false; /* a third kind of core cannot be named */
        share = share_named(shares, name);
    }
    if (share->execution == shares->execution) {
        share->is_ambiguous |= fabs(row->metric - share->latest) > MOST_POINTS_APART;
        return;
    }
    share->sum += row->metric;
    share->count++;
    share->latest = row->metric;
    share->execution = shares->execution;
    PUSH(shares->names.pool, shares->open, (size_t)(share - shares->all.items));
}

/* In the text form, the running time comes after the last of the metrics that it applies to. */
static void note_running(Shares *shares, const StatRow *row)
{
    if (!known(row->running_percent))
        return;
    EACH (number, shares->open)
        shares->all.items[*number].running_percent = row->running_percent;
    if (!row->event.length)
        shares->open.count = 0;
}

void shares_add(Shares *shares, const StatRow *row)
{
    shares->is_of_a_part |= row->scope.length || known(row->time);
    if (shares->is_of_a_part)
        return;
    if (row->event.length || row->is_group_title)
        begin_metrics(shares, row);
    add_share(shares, row);
    note_running(shares, row);
}

void shares_write(const Shares *shares, CounterWriter *output)
{
    EACH (share, shares->all)
        if (!share->is_ambiguous)
            counters_add_share(output, shares->names.keys.items[share - shares->all.items].at,
                               share->sum / share->count, share->running_percent);
}
