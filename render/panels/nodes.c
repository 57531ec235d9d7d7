#include "render/panels/nodes.h"

#include "analysis/source_notes.h"
#include "analysis/time/job.h"
#include "base/order.h"
#include "render/blocks/grid.h"
#include "render/blocks/rank_chart.h"

enum { HOST_LIMIT = 10, RANK_LIMIT = 32, RANKS_AT_EACH_END = 8 };

static int by_falling_cell(const void *left, const void *right, void *column)
{
    const Value *a = *(const Value *const *)left, *b = *(const Value *const *)right;
    double x = known_or(a[*(size_t *)column].number, -1),
           y = known_or(b[*(size_t *)column].number, -1);
    if (x != y)
        return COMPARE(y, x);
    return a->text && b->text ? strcmp(a->text, b->text) : COMPARE(a->number, b->number);
}

static Table sorted(Page *page, const Table *table, const char *key)
{
    Table copy = {table->spec, table->run, table->source};
    size_t column = column_index(table->spec->columns, key);
    EACH (row, table->rows)
        PUSH(page->pool, copy.rows, *row);
    if (copy.rows.count)
        qsort_r(copy.rows.items, copy.rows.count, ITEM_SIZE(copy.rows), by_falling_cell, &column);
    return copy;
}

void note_cut_hosts(Page *page, Node *panel, const Source *source)
{
    double length = source_notes(page->run, source)->host_names_cut_at;
    if (known(length))
        add_note(page, panel, (Message){"hosts.cut", {{"length", UNIT_COUNT, NUMBER(length)}}});
}

static void add_hosts(Page *page, Node *panel, const char *key, const char *layout)
{
    Table hosts = sorted(page, table_of(page->run, &hosts_table, 0), key);
    add_table(page, panel, &hosts, HOST_LIMIT, layout);
    note_cut_hosts(page, panel, hosts.source);
}

void add_node_panels(Page *page, const Balance *balance)
{
    const Table *hosts = table_of(page->run, &hosts_table, 0);
    if (table_sum(hosts, "memory_bytes") > 0)
        add_hosts(page, add_panel(page, "memory-by-node", "Memory by Node", HALF, hosts->source),
                  "memory_bytes", "host memory_bytes* processes joules");
    else if (source_notes(page->run, balance->source)->memory_is_of_one_rank)
        add_missing(page, add_panel(page, "memory-by-node", "Memory by Node", WIDE, hosts->source),
                    (Message){"memory.one-rank",
                              {{"bytes", UNIT_BYTES, NUMBER(balance->ranks.items[0].memory)}}});
    if (table_sum(hosts, "switch_sent_bytes") + table_sum(hosts, "switch_received_bytes") > 0)
        add_hosts(page, add_panel(page, "switch-traffic", "Switch Traffic", HALF, hosts->source),
                  "switch_sent_bytes", "host switch_sent_bytes* switch_received_bytes");
}

static bool is_asked_for(const Page *page, double rank)
{
    EACH (asked, page->options->ranks)
        if ((double)*asked == rank)
            return true;
    return false;
}

void add_rank_table(Page *page, const Balance *balance)
{
    const Table *all = table_of(page->run, &ranks_table, 0);
    size_t count = all->rows.count;
    const size_t *order =
        order_falling(page->pool, RANK_VALUES(page->pool, balance, useful), count);
    Grid grid = grid_new(page, ranks_table.columns);
    grid.hides_rest = true;
    grid.colour = "Computation";
    grid.full_bar = balance->wall.max;
    for (size_t i = 0; i < count; i++) {
        size_t place = count > RANK_LIMIT ? order[i] : i;
        double rank = balance->ranks.items[place].rank;
        bool is_shown = count <= RANK_LIMIT || i < RANKS_AT_EACH_END ||
                        count - i <= RANKS_AT_EACH_END || is_asked_for(page, rank);
        PUSH(page->pool, grid.rows,
             (Row){.cells = all->rows.items[place],
                   .id = is_shown ? pool_printf(page->pool, "rank-%.0f", rank) : NULL,
                   .is_minor = !is_shown});
    }
    Node *panel = add_panel(page, "rank-list", "Ranks", WIDE, balance->source);
    grid_draw(&grid, panel, "ranks",
              "rank host useful_seconds* mpi_seconds polling_seconds wall_seconds sampled_seconds"
              " user_seconds system_seconds io_seconds memory_bytes flops");
    if (count > RANK_LIMIT)
        add_note(page, panel,
                 (Message){"ranks.folded",
                           {{"each", UNIT_COUNT, NUMBER(RANKS_AT_EACH_END)},
                            {"ranks", UNIT_COUNT, NUMBER(count)}}});
}
