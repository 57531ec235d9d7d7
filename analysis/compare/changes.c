#include "analysis/compare/changes.h"

#include "analysis/statistics.h"
#include "analysis/time/places.h"

/* An item with less than this share of the run time on both sides is not tested. */
#define TESTED_SHARE 0.01

/* The variation between runs that is assumed where they are too few to measure it. */
#define ITEM_VARIATION 0.1

/* Main changes are listed until they explain this share of the difference. */
#define EXPLAINED 0.8
/* If they exceed the difference by this share of it, the change that offsets them is named too. */
#define LARGE_SURPLUS 0.25
#define LEAST_PART 0.02 /* An item is named only if it makes up this share of the difference. */

enum { MAIN_CHANGE_LIMIT = 5 };

const char *evidence_name(Evidence evidence)
{
    static const char *const names[] = {"small", "noise", "observed", "significant"};
    return names[evidence];
}

const char *change_presence(const Change *change)
{
    if ((change->before == 0) == (change->after == 0))
        return NULL;
    return change->before == 0 ? "new" : "vanished";
}

static Moments moments_of(const double *values, size_t count)
{
    Moments moments = {0};
    for (size_t i = 0; i < count; i++)
        moments_add(&moments, values[i]);
    return moments;
}

static void test(Change *change, Moments before, Moments after)
{
    Difference difference = welch(before, after);
    change->low = difference.low;
    change->high = difference.high;
    change->p = difference.p;
}

static void observe(Change *change, Moments before, double quantum_before, double quantum_after)
{
    double measured = ratio(sqrt(moments_variance(before)), before.mean);
    double variation =
        before.count >= RUNS_TO_TEST ? known_or(measured, ITEM_VARIATION) : ITEM_VARIATION;
    double gap =
        chance_gap(change->before, quantum_before, change->after, quantum_after, variation);
    change->low = change->change - gap;
    change->high = change->change + gap;
    if (fabs(change->change) > gap)
        change->evidence = EVIDENCE_OBSERVED;
}

static void mark_discoveries(Pool *pool, Changes *changes)
{
    Numbers p = {0};
    EACH (change, changes->all)
        if (known(change->p))
            PUSH(pool, p, change->p);
    double limit = benjamini_hochberg(p.items, p.count);
    EACH (change, changes->all)
        if (change->p <= limit)
            change->evidence = EVIDENCE_SIGNIFICANT;
}

static int by_falling_size(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    int order = COMPARE(fabs(b->change), fabs(a->change));
    return order ? order : strcmp(a->item.name, b->item.name);
}

Changes changes_of(Pool *pool, const MatchedItems *matched, ItemKind kind, size_t base_runs,
                   size_t other_runs, double seconds)
{
    Changes changes = {.is_one_sided = matched->measured && !matched->items.count};
    EACH (item, matched->items) {
        Moments before = moments_of(item->values, base_runs);
        Moments after = moments_of(item->values + base_runs, other_runs);
        Change change = {kind,    *item,   before.mean, after.mean,    after.mean - before.mean,
                         MISSING, MISSING, MISSING,     EVIDENCE_NOISE};
        double larger = fmax(before.mean, after.mean);
        if (!known(change.change) && (kind == ITEM_COUNTER || larger >= TESTED_SHARE * seconds))
            PUSH(pool, changes.unseen, item->name);
        if (!known(change.change) || larger == 0)
            continue;
        if (kind != ITEM_COUNTER && larger < TESTED_SHARE * seconds)
            change.evidence = EVIDENCE_SMALL;
        else if (base_runs >= RUNS_TO_TEST && other_runs >= RUNS_TO_TEST)
            test(&change, before, after);
        else if (kind == ITEM_COUNTER && !item->detail)
            /* A counter without a unit counts events. */
            observe(&change, before, 1, 1);
        else
            observe(&change, before, matched->quanta[0], matched->quanta[base_runs]);
        PUSH(pool, changes.all, change);
    }
    mark_discoveries(pool, &changes);
    return changes;
}

Changes changes_between(Pool *pool, Runs base, Runs other, ItemKind kind, double seconds)
{
    MatchedItems matched = match_items(pool, runs_joined(pool, base, other), kind);
    Changes changes = changes_of(pool, &matched, kind, base.count, other.count, seconds);
    if (kind != ITEM_COUNTER)
        SORT(changes.all, by_falling_size);
    return changes;
}

const Change *change_named(const Changes *changes, const char *name)
{
    EACH (change, changes->all)
        if (same(change->item.name, name))
            return change;
    return NULL;
}

double changes_to_explain(const Changes *causes, double before, double after)
{
    double idle_before = 0, idle_after = 0;
    EACH (cause, causes->all)
        if (state_is_off_cpu(cause->item.state) && cause->item.state != STATE_ASLEEP) {
            idle_before += cause->before;
            idle_after += cause->after;
        }
    double idle = idle_after - idle_before, work = after - before - idle;
    double per_second =
        fmin(ratio(idle_before, before - idle_before), ratio(idle_after, after - idle_after));
    double in_step = known_or(work * per_second, 0);
    double followed = in_step * idle > 0 ? fmin(fabs(in_step), fabs(idle)) : 0;
    return after - before - copysign(followed, idle);
}

/*
 * The changes that may be blamed. Waiting grows when other code gets slower, so it is considered
 * only if the changes in work explain too little.
 */
typedef enum { CANDIDATES_WORK, CANDIDATES_WITH_WAITING, CANDIDATES_WITH_NOISE } Candidates;

/*
 * A cause is named only where no function can be, such as kernel time that one side did not sample.
 */
static bool stands_for_code(const Changes *changes, State state)
{
    bool is_in_kernel = state == STATE_KERNEL || state == STATE_IO;
    return state_is_off_cpu(state) || (is_in_kernel && changes[ITEM_FUNCTION].unseen.count);
}

static bool is_candidate(const Changes *changes, const Change *change, Candidates candidates)
{
    bool waiting_too = candidates >= CANDIDATES_WITH_WAITING;
    if (candidates < CANDIDATES_WITH_NOISE && known(change->p) &&
        change->evidence != EVIDENCE_SIGNIFICANT)
        return false;
    /* Computation as a whole stands in for functions if the profile has none. */
    if (change->kind == ITEM_CATEGORY)
        return same(change->item.name, CATEGORY_COMPUTATION);
    if (change->kind == ITEM_CAUSE)
        return waiting_too && stands_for_code(changes, change->item.state);
    if (change->item.is_mpi_call && changes[ITEM_MPI_CALL].all.count)
        return false;
    return waiting_too || !change->item.is_waiting;
}

static int by_falling_part(const void *a, const void *b)
{
    return by_falling_size(*(const Change *const *)a, *(const Change *const *)b);
}

/*
 * Picks the largest changes, and sets `explained` to the share of the difference that they make up.
 */
static MainChanges pick(Pool *pool, const Changes *changes, double difference,
                        Candidates candidates, double *explained)
{
    static const ItemKind kinds[] = {ITEM_FUNCTION,   ITEM_MPI_CALL, ITEM_IO_CALL,
                                     ITEM_GPU_KERNEL, ITEM_CATEGORY, ITEM_CAUSE};
    MainChanges main_changes = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        EACH (change, changes[kinds[i]].all)
            if (change->change / difference >= LEAST_PART &&
                is_candidate(changes, change, candidates))
                PUSH(pool, main_changes, change);
    SORT(main_changes, by_falling_part);
    size_t count = 0;
    for (*explained = 0;
         count < main_changes.count && count < MAIN_CHANGE_LIMIT && *explained < EXPLAINED;)
        *explained += main_changes.items[count++]->change / difference;
    main_changes.count = count;
    return main_changes;
}

MainChanges changes_behind(Pool *pool, const Changes *changes, double difference, bool is_proven)
{
    if (difference == 0)
        return (MainChanges){0};
    double explained;
    MainChanges main_changes = pick(pool, changes, difference, CANDIDATES_WORK, &explained);
    if (explained < 0.5)
        main_changes = pick(pool, changes, difference, CANDIDATES_WITH_WAITING, &explained);
    if (explained < 0.5 && is_proven)
        main_changes = pick(pool, changes, difference, CANDIDATES_WITH_NOISE, &explained);
    return main_changes;
}

const Change *changes_offset(const Changes *changes, MainChanges main_changes, double difference)
{
    double surplus = -1;
    EACH (change, main_changes)
        surplus += (*change)->change / difference;
    if (surplus < LARGE_SURPLUS)
        return NULL;
    EACH (change, changes[main_changes.items[0]->kind].all)
        if (change->change / difference <= -surplus / 2)
            return change;
    return NULL;
}
