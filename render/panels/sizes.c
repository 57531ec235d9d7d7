#include "render/panels/sizes.h"

#include "render/blocks/chart.h"
#include "render/format.h"
#include "render/panels/calls.h"

enum { SIZE_SLOTS = 64, CURVE_LIMIT = 6 };

/* Slot n holds the sizes above 2^(n-1), up to 2^n. */
typedef struct {
    const char *call, *colour;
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
    /* An empty slot comes first, so that every curve is seen to rise from zero. */
    all.first -= all.first > 0;
    SORT(all.curves, by_falling_sum);
    return all;
}

/* Colours the largest curves, and adds up the rest into one. */
static void fold_curves(Page *page, Curves *all, const TableSpec *calls)
{
    Curve rest = {"Other calls", "Others"};
    size_t kept = 0, folded = 0;
    EACH (curve, all->curves) {
        curve->colour = call_colour(page, calls, curve->call);
        if (kept < CURVE_LIMIT && !same(curve->colour, rest.colour)) {
            all->curves.items[kept++] = *curve;
            continue;
        }
        rest.call = folded++ ? "Other calls" : curve->call;
        rest.sum += curve->sum;
        for (size_t slot = 0; slot < SIZE_SLOTS; slot++)
            rest.values[slot] += curve->values[slot];
    }
    all->curves.count = kept;
    if (folded)
        PUSH(page->pool, all->curves, rest);
}

typedef enum { PLAIN, CUMULATIVE, CUMULATIVE_PERCENT } Reading;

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
    chart->x_title = words_text(page->words, &(Message){"axis.by-size"});
    for (size_t slot = 0; slot < chart->slot_count; slot++) {
        double bytes = exp2((double)(all->first + slot));
        Message title = {"slot.size", {{"bytes", UNIT_BYTES, NUMBER(bytes)}}};
        chart->slots[slot] =
            (Slot){format_number(page->pool, UNIT_BYTES, bytes), words_text(page->words, &title)};
    }
    return chart;
}

void add_size_curves(Page *page, Node *parent, const Table *events, const TableSpec *calls,
                     const char *key)
{
    static const char *const titles[] = {"Plain", "Cumulative", "Cumulative %"};
    Curves all = gather(page->pool, events, key);
    if (!all.curves.count)
        return;
    fold_curves(page, &all, calls);
    Unit unit = events->spec->columns[column_index(events->spec->columns, key)].unit;
    static const char *const keys[] = {"plain", "cumulative", "cumulative-percent"};
    Node *views = add_views(parent, "reading");
    for (Reading reading = PLAIN; reading <= CUMULATIVE_PERCENT; reading++) {
        Chart *chart = add_size_chart(page, add_keyed_view(views, keys[reading], titles[reading]),
                                      &all, reading == CUMULATIVE_PERCENT ? UNIT_PERCENT : unit);
        Mark mark = reading == PLAIN ? MARK_STACK : MARK_LINE;
        EACH (curve, all.curves)
            fill_curve(chart_series(chart, curve->call, curve->colour, mark), curve, &all, reading);
    }
}
