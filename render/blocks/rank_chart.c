#include "render/blocks/rank_chart.h"

#include "analysis/time/breakdown.h"
#include "base/order.h"
#include "render/format.h"

#define STANDS_OUT 0.95 /* Below this load balance, the busiest rank is named. */

static size_t *places_in(Pool *pool, const Balance *balance, RankOrder order)
{
    if (order == BY_MPI_TIME)
        return order_falling(pool, RANK_VALUES(pool, balance, mpi), balance->ranks.count);
    size_t *places = NEW_ARRAY(pool, size_t, balance->ranks.count);
    for (size_t i = 0; i < balance->ranks.count; i++)
        places[i] = i;
    return places;
}

static size_t slot_end(const RankChart *chart, size_t slot)
{
    size_t end = (slot + 1) * chart->ranks_per_slot;
    return end < chart->balance->ranks.count ? end : chart->balance->ranks.count;
}

static Slot describe_slot(Page *page, const RankChart *chart, size_t slot)
{
    size_t first = slot * chart->ranks_per_slot, last = slot_end(chart, slot) - 1;
    const Rank *rank = &chart->balance->ranks.items[chart->places[first]];
    bool is_named =
        chart->order == BY_RANK || (chart->order == BY_MPI_TIME && chart->ranks_per_slot == 1);
    double from = is_named ? rank->rank : (double)first + 1;
    double to = is_named ? chart->balance->ranks.items[chart->places[last]].rank : (double)last + 1;
    Message title = {is_named ? "slot.ranks" : "slot.places",
                     {{"from", UNIT_ID, NUMBER(from)},
                      {"to", UNIT_ID, NUMBER(last > first ? to : MISSING)},
                      {"host", UNIT_TEXT, TEXT(last > first ? NULL : rank->host)}}};
    bool is_one_rank = chart->order == BY_RANK && chart->ranks_per_slot == 1;
    return (Slot){format_bare(page->pool, UNIT_ID, from), words_text(page->words, &title),
                  is_one_rank ? rank->host : NULL};
}

static const char *axis_title(Page *page, const RankChart *chart)
{
    static const char *const keys[] = {"axis.by-rank", "axis.by-mpi", "axis.by-value"};
    double each = chart->ranks_per_slot > 1 ? (double)chart->ranks_per_slot : MISSING;
    return words_text(page->words,
                      &(Message){keys[chart->order], {{"each", UNIT_COUNT, NUMBER(each)}}});
}

RankChart add_rank_chart(Page *page, Node *parent, const char *title, Unit unit,
                         const Balance *balance, RankOrder order, size_t slot_limit)
{
    size_t count = balance->ranks.count, each = 1;
    while (count > each * slot_limit)
        /* Most nodes hold a power of two of ranks, so slots then seldom straddle two nodes. */
        each *= 2;
    RankChart chart = {add_chart(page, parent, title, unit, (count + each - 1) / each), balance,
                       order, places_in(page->pool, balance, order), each};
    for (size_t slot = 0; slot < chart.chart->slot_count; slot++)
        chart.chart->slots[slot] = describe_slot(page, &chart, slot);
    chart.chart->x_title = axis_title(page, &chart);
    chart.chart->is_binned = each > 1;
    return chart;
}

void rank_chart_series(RankChart *chart, const char *name, const char *colour, Mark mark,
                       const double *values)
{
    Pool *pool = chart->chart->pool;
    size_t count = chart->balance->ranks.count;
    size_t *own_order = chart->order == BY_OWN_VALUE ? order_falling(pool, values, count) : NULL;
    const size_t *places = own_order ? own_order : chart->places;
    Series *series = chart_series(chart->chart, name, colour, mark);
    if (chart->ranks_per_slot > 1 && (mark != MARK_STACK || chart->chart->series.count == 1)) {
        series->low = NEW_ARRAY(pool, double, chart->chart->slot_count);
        series->high = NEW_ARRAY(pool, double, chart->chart->slot_count);
    }
    for (size_t slot = 0; slot < chart->chart->slot_count; slot++) {
        Spread spread = {0};
        for (size_t i = slot * chart->ranks_per_slot; i < slot_end(chart, slot); i++)
            spread_add(&spread, values[places[i]], 0);
        series->values[slot] = spread_mean(spread);
        if (series->high) {
            series->low[slot] = spread_result(spread).min;
            series->high[slot] = spread_result(spread).max;
        }
    }
    pool_release(own_order);
}

/* Names a rank above its slot. */
static void rank_chart_callout(RankChart *chart, const Rank *rank, const char *text)
{
    for (size_t i = 0; i < chart->balance->ranks.count; i++)
        if (&chart->balance->ranks.items[chart->places[i]] == rank)
            chart->chart->slots[i / chart->ranks_per_slot].callout = text;
}

/* The account has a team for each of the chart's ranks, in their order. */
static void add_states(RankChart *chart, const Account *account)
{
    size_t count = account->team_count;
    double *seconds = NEW_ARRAY(chart->chart->pool, double, STATE_COUNT *count);
    bool shows[STATE_COUNT] = {[STATE_WORKING] = true};
    for (size_t i = 0, rank = 0; i < account->workers.count; rank++) {
        Workers team = account_team(account, &account->workers.items[i]);
        Worker states = team_states(team);
        for (State state = 0; state < STATE_COUNT; state++) {
            seconds[state * count + rank] = states.seconds[state];
            shows[state] |= states.seconds[state] >= VISIBLE_SHARE * account->length;
        }
        i += team.count;
    }
    for (State state = 0; state < STATE_COUNT; state++)
        if (shows[state])
            rank_chart_series(chart, state_part(state).title, state_part(state).colour, MARK_STACK,
                              seconds + state * count);
}

static void add_timers(RankChart *chart)
{
    const Balance *balance = chart->balance;
    Pool *pool = chart->chart->pool;
    rank_chart_series(chart, "Computation", "Computation", MARK_STACK,
                      balance->has_notable_io ? RANK_VALUES(pool, balance, computing)
                                              : RANK_VALUES(pool, balance, useful));
    if (balance->has_notable_io)
        rank_chart_series(chart, "In I/O", "IO", MARK_STACK, RANK_VALUES(pool, balance, io));
    rank_chart_series(chart, "In MPI", "MPI", MARK_STACK, RANK_VALUES(pool, balance, waiting));
}

void add_time_by_rank(Page *page, Node *parent, const Balance *balance, size_t slot_limit)
{
    RankChart chart =
        add_rank_chart(page, parent, "Time by rank", UNIT_SECONDS, balance, BY_RANK, slot_limit);
    if (balance->is_sampled)
        add_states(&chart, thread_account(page->run, balance->source));
    else
        add_timers(&chart);
    Message busiest = {"callout.busiest",
                       {{"rank", UNIT_RANK, NUMBER(balance->busiest->rank)},
                        {"seconds", UNIT_SECONDS, NUMBER(balance->busiest->useful)}}};
    if (balance->load_balance < STANDS_OUT)
        rank_chart_callout(&chart, balance->busiest, words_text(page->words, &busiest));
}
