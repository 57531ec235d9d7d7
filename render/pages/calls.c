#include "render/pages/calls.h"

#include "render/chart.h"
#include "render/format.h"
#include "render/grid.h"

enum { CALL_LIMIT = 40, EVENT_LIMIT = 25, REGION_ROWS = 12, SIZE_SLOTS = 64 };

const char *call_colour(Page *page, const TableSpec *calls, const char *call)
{
    const Table *table = table_of(page->run, calls, 0);
    for (size_t row = 0; row < table->rows.count && row < COLOURED_CALLS; row++)
        if (same(table_text(table, row, "call"), call))
            return series_colour(row + 1); /* the first looks like computation */
    return "Others";
}

static void add_call_shares(Page *page, Node *parent, const Table *calls)
{
    Part parts[COLOURED_CALLS + 1] = {[COLOURED_CALLS] = {"Other calls", "Others", 0}};
    double whole = table_sum(calls, "seconds");
    for (size_t row = 0, count = 0; row < calls->rows.count; row++) {
        const char *call = table_text(calls, row, "call");
        Part part = {call, call_colour(page, calls->spec, call),
                     100 * ratio(table_number(calls, row, "seconds"), whole)};
        if (same(part.colour, "Others") || part.value < 0.5)
            parts[COLOURED_CALLS].value += known_or(part.value, 0);
        else if (count < COLOURED_CALLS)
            parts[count++] = part;
    }
    if (whole > 0)
        add_shares(page, parent, UNIT_PERCENT, parts, COUNT_OF(parts));
}

static Grid coloured_grid(Page *page, const Table *table, size_t limit, const TableSpec *calls)
{
    Grid grid = grid_of(page, table, table->scope ? REGION_ROWS : limit);
    EACH (row, grid.rows)
        row->colour = call_colour(page, calls, row->cells[0].text);
    return grid;
}

void add_calls(Page *page, Node *parent, const Table *calls)
{
    if (!calls->rows.count)
        return;
    add_call_shares(page, parent, calls);
    Grid grid = coloured_grid(page, calls, CALL_LIMIT, calls->spec);
    EACH (row, grid.rows)
        if (!calls->scope && !row->is_rest)
            row->id = fragment_of(page->pool, "call", row->cells[0].text);
    grid_draw(&grid, parent, calls->spec->name,
              "call seconds* mpi_percent wall_percent calls call_seconds bytes mean_seconds"
              " min_seconds:min_rank max_seconds:max_rank");
}

void add_events(Page *page, Node *parent, const Table *events, const TableSpec *calls)
{
    if (!events->rows.count)
        return;
    Grid grid = coloured_grid(page, events, EVENT_LIMIT, calls);
    grid_draw(&grid, parent, events->spec->name,
              "call bytes seconds* calls min_seconds max_seconds mpi_percent wall_percent");
}

/* Slot n holds the sizes above 2^(n-1), up to 2^n. */
typedef struct {
    const char *call;
    double values[SIZE_SLOTS], sum;
} Curve;

typedef struct {
    LIST(Curve) curves;
    size_t first, last; /* the slots that are in use */
} Curves;

static int by_falling_sum(const void *left, const void *right)
{
    const Curve *a = left, *b = right;
    return a->sum != b->sum ? COMPARE(b->sum, a->sum) : strcmp(a->call, b->call);
}

static Curves gather(Pool *pool, const Table *events, const char *key)
{
    Curves all = {.first = SIZE_SLOTS};
    Interner calls = {pool};
    for (size_t row = 0; row < events->rows.count; row++) {
        const char *call = table_text(events, row, "call");
        double bytes = table_number(events, row, "bytes"), value = table_number(events, row, key);
        if (!(bytes >= 1 && value > 0))
            continue;
        size_t number = intern(&calls, span_of(call));
        size_t slot = (size_t)fmin(ceil(log2(bytes)), SIZE_SLOTS - 1);
        if (number == all.curves.count)
            PUSH(pool, all.curves, (Curve){call});
        all.curves.items[number].values[slot] += value;
        all.curves.items[number].sum += value;
        all.first = slot < all.first ? slot : all.first;
        all.last = slot > all.last ? slot : all.last;
    }
    all.first -= all.first > 0; /* so that every curve is seen to rise from nothing */
    SORT(all.curves, by_falling_sum);
    return all;
}

typedef enum { CUMULATIVE_PERCENT, CUMULATIVE, PLAIN } Reading;

static void fill_curve(Series *series, const Curve *curve, const Curves *all, Reading reading)
{
    double so_far = 0;
    for (size_t slot = all->first; slot <= all->last; slot++) {
        so_far += curve->values[slot];
        series->values[slot - all->first] = reading == PLAIN        ? curve->values[slot]
                                            : reading == CUMULATIVE ? so_far
                                                                    : 100 * so_far / curve->sum;
    }
}

static Chart *add_size_chart(Page *page, Node *view, const Curves *all, Unit unit)
{
    Chart *chart = add_chart(page, view, "By buffer size", unit, all->last - all->first + 1);
    chart->x_title = words_text(page->words, &(Phrase){"axis.by-size"});
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        double bytes = exp2((double)(all->first + slot));
        Phrase title = {"slot.size", {{"bytes", UNIT_BYTES, NUMBER(bytes)}}};
        chart->slots[slot] =
            (Slot){format_number(page->pool, UNIT_BYTES, bytes), words_text(page->words, &title)};
    }
    return chart;
}

void add_size_curves(Page *page, Node *parent, const Table *events, const TableSpec *calls,
                     const char *key)
{
    static const char *const titles[] = {"Cumulative %", "Cumulative", "Plain"};
    Curves all = gather(page->pool, events, key);
    if (!all.curves.count)
        return;
    Unit unit = events->spec->columns[column_index(events->spec->columns, key)].unit;
    Node *views = add_views(parent, "reading");
    for (Reading reading = CUMULATIVE_PERCENT; reading <= PLAIN; reading++) {
        Chart *chart = add_size_chart(page, add_view(views, titles[reading]), &all,
                                      reading == CUMULATIVE_PERCENT ? UNIT_PERCENT : unit);
        for (size_t i = 0; i < all.curves.count && i < COLOURED_CALLS - 1; i++) {
            const Curve *curve = &all.curves.items[i];
            fill_curve(chart_series(chart, curve->call, call_colour(page, calls, curve->call),
                                    reading == PLAIN ? MARK_STACK : MARK_LINE),
                       curve, &all, reading);
        }
    }
    if (all.curves.count >= COLOURED_CALLS)
        add_note(page, parent,
                 (Phrase){"sizes.hidden",
                          {{"count", UNIT_COUNT, NUMBER(all.curves.count - COLOURED_CALLS + 1)}}});
}
