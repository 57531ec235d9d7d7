#include "render/panels/workers.h"

#include "analysis/findings/findings.h"
#include "analysis/time/breakdown.h"
#include "base/order.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/panels/by_thread.h"
#include "render/panels/code.h"

enum { EXTREME_ROWS = 8 /* at each end */, HELPER_ROWS = 12 };

#define NOTABLE_GAP 0.02 /* Two efficiencies are taken to differ from this gap on. */

static double *seconds_in(Pool *pool, const Account *account, State state)
{
    double *seconds = NEW_ARRAY(pool, double, account->workers.count);
    for (size_t i = 0; i < account->workers.count; i++)
        seconds[i] = account->workers.items[i].seconds[state];
    return seconds;
}

static bool shows(const Account *account, State state)
{
    EACH (worker, account->workers)
        if (worker->seconds[state] >= VISIBLE_SHARE * account->length)
            return true;
    return false;
}

static void add_bars(Page *page, Node *panel, const Account *account)
{
    size_t count = account->workers.count;
    const Place **threads = NEW_ARRAY(page->pool, const Place *, count);
    for (size_t i = 0; i < count; i++)
        threads[i] = account->workers.items[i].thread;
    ThreadChart chart =
        add_thread_chart(page, panel, threads, count, "Time by worker", "axis.by-worker");
    chart.chart->top = account->length;
    for (State state = 0; state < STATE_COUNT; state++)
        if (shows(account, state))
            thread_chart_series(&chart, state_part(state).title, state_part(state).colour,
                                seconds_in(page->pool, account, state));
}

static void add_single_bar(Page *page, Node *panel, const Account *account)
{
    Part parts[STATE_COUNT] = {0};
    for (State state = 0; state < STATE_COUNT; state++)
        if (shows(account, state))
            parts[state] = (Part){.name = state_part(state).title,
                                  .colour = state_part(state).colour,
                                  .value = account_mean(account, state)};
    add_shares(page, panel, UNIT_SECONDS, parts, STATE_COUNT);
}

static const char *thread_layout(const Account *account)
{
    return account->places->run.parts.count > 1 ? "rank host tid name" : "rank tid name";
}

static bool is_blamed(Run *run, const Place *thread)
{
    EACH (finding, diagnosis_of(run)->findings)
        if ((*finding)->at.thread == thread)
            return true;
    return false;
}

/* Tells for each worker whether it worked most or least, or is named by a finding. */
static bool *shown_workers(Page *page, const Account *account)
{
    Pool *pool = page->pool;
    size_t count = account->workers.count;
    size_t *order = order_falling(pool, seconds_in(pool, account, STATE_WORKING), count);
    bool *is_shown = NEW_ARRAY(pool, bool, count);
    for (size_t i = 0; i < count; i++)
        is_shown[order[i]] = i < EXTREME_ROWS || i + EXTREME_ROWS >= count ||
                             is_blamed(page->run, account->workers.items[order[i]].thread);
    return is_shown;
}

/* Returns the table's columns, with the same headings as the chart's legend. */
static const Column *state_columns(Page *page, const Table *table)
{
    Column *columns = copy_columns(page, table->spec->columns);
    for (State state = 0; state < STATE_COUNT; state++) {
        const char *key = pool_printf(page->pool, "%s_seconds", state_key(state));
        columns[column_index(columns, key)].heading = state_part(state).title;
    }
    return columns;
}

static void add_worker_table(Page *page, Node *panel, const Account *account, const Table *table)
{
    const Column *columns = table->spec->columns;
    const bool *is_shown = shown_workers(page, account);
    size_t number = column_index(columns, "worker");
    size_t working = column_index(columns, "working_seconds");
    Grid grid = grid_new(page, state_columns(page, table));
    grid.full_bar = account->length;
    grid.colour = state_part(STATE_WORKING).colour;
    EACH (row, table->rows)
        if (known((*row)[working].number) && is_shown[(size_t)(*row)[number].number])
            PUSH(page->pool, grid.rows, (Row){.cells = *row});
    grid.is_cut = grid.rows.count < account->workers.count;
    Text layout = text_new(page->pool);
    text_printf(&layout, "worker %s", thread_layout(account));
    for (State state = 0; state < STATE_COUNT; state++)
        if (state == STATE_WORKING || shows(account, state))
            text_printf(&layout, " %s_seconds%s", state_key(state),
                        state == STATE_WORKING ? "*" : "");
    grid_draw(&grid, panel, "workers", layout.data);
    if (grid.is_cut)
        add_note(page, panel,
                 (Message){"workers.cut",
                           {{"each", UNIT_COUNT, NUMBER(EXTREME_ROWS)},
                            {"workers", UNIT_COUNT, NUMBER(account->workers.count)}}});
}

static void add_helpers(Page *page, Node *panel, const Table *table)
{
    const Column *columns = table->spec->columns;
    size_t number = column_index(columns, "worker");
    size_t sampled = column_index(columns, "sampled_seconds");
    LIST(const Value *) helpers = {0};
    LIST(double) seconds = {0};
    EACH (row, table->rows)
        if (!known((*row)[number].number)) {
            PUSH(page->pool, helpers, *row);
            PUSH(page->pool, seconds, (*row)[sampled].number);
        }
    if (!helpers.count)
        return;
    size_t *order = order_falling(page->pool, seconds.items, seconds.count);
    Grid grid = grid_new(page, columns);
    for (size_t i = 0; i < helpers.count; i++)
        PUSH(page->pool, grid.rows,
             (Row){.cells = helpers.items[order[i]], .is_minor = i >= HELPER_ROWS});
    Message title = {"workers.helpers", {{"count", UNIT_COUNT, NUMBER(helpers.count)}}};
    Node *fold = add_fold(panel, words_text(page->words, &title));
    node_set(fold, "role", "helpers");
    grid_draw(&grid, fold, "helpers", "name rank host tid sampled_seconds");
}

void add_workers(Page *page)
{
    const Table *table = table_of(page->run, &workers_table, 0);
    const Account *account = thread_account(page->run, table->source);
    if (!table->rows.count || !account->is_timed)
        return;
    Node *panel = add_panel(page, "workers", "Time by Worker", WIDE, account->source);
    if (account->workers.count == 1) {
        add_single_bar(page, panel, account);
    } else {
        add_bars(page, panel, account);
        add_worker_table(page, panel, account, table);
    }
    add_helpers(page, panel, table);
}

static bool efficiencies_differ(Run *run)
{
    return fabs(metric_value(run, METRIC_WORKER_EFFICIENCY) -
                metric_value(run, METRIC_PARALLEL_EFFICIENCY)) >= NOTABLE_GAP;
}

bool worker_efficiency_is_news(Run *run)
{
    return efficiencies_differ(run) || !known(metric_value(run, METRIC_PARALLEL_EFFICIENCY));
}

void note_efficiencies(Page *page, Node *panel)
{
    if (efficiencies_differ(page->run))
        add_note(page, panel, (Message){"workers.efficiencies"});
}
