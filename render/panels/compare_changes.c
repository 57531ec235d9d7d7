/*
 * The panels of what changed between the sides, with a table of diverging bars for each kind of
 * item.
 */
#include "base/text.h"
#include "render/blocks/divergence.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/comparison.h"

/* Rows with less than this share of the run time are always folded. */
#define VISIBLE_SHARE 0.005

enum { ROW_LIMIT = 14, COUNTER_LIMIT = 40, LABEL_ROOM = 20, UNSEEN_LIMIT = 6, NAME_LIMIT = 40 };

static const struct {
    const char *title, *noun, *heading;
} kinds[ITEM_KIND_COUNT] = {
    [ITEM_CATEGORY] = {"By category", "categories", "Category"},
    [ITEM_CAUSE] = {"By cause", "causes", "Cause"},
    [ITEM_FUNCTION] = {"By function", "functions", "Function"},
    [ITEM_LOOP] = {"By loop", "loops", "Loop"},
    [ITEM_MPI_CALL] = {"By MPI call", "MPI calls", "Call"},
    [ITEM_IO_CALL] = {"By I/O call", "I/O calls", "Call"},
    [ITEM_REGION] = {"By region", "regions", "Region"},
    [ITEM_GPU_KERNEL] = {"By GPU kernel", "GPU kernels", "Kernel"},
    [ITEM_COUNTER] = {"By counter", "counters", "Event"},
};

Value signed_value(Pool *pool, Unit unit, double number, double largest)
{
    if (!known(number))
        return NUMBER(MISSING);
    const char *digits = unit == UNIT_FRACTION
                             ? pool_printf(pool, "%.*f", fabs(number) < 0.0995, 100 * fabs(number))
                             : format_cell(pool, unit, fabs(number), largest);
    bool reads_zero = digits[0] == '<' || !digits[strspn(digits, "0.")];
    const char *sign = number > 0 ? "+" : "-";
    return (Value){
        number, pool_printf(pool, "%s%s", reads_zero ? "" : sign, digits[0] == '<' ? "0" : digits)};
}

Value interval_value(Page *page, Unit unit, double low, double high, double largest)
{
    Message range = {"change.range",
                     {{"low", UNIT_TEXT, signed_value(page->pool, unit, low, largest)},
                      {"high", UNIT_TEXT, signed_value(page->pool, unit, high, largest)}}};
    return TEXT(known(low) ? words_text(page->words, &range) : NULL);
}

static bool stands_out(const Change *change)
{
    return change->evidence >= EVIDENCE_OBSERVED;
}

typedef LIST(Change) Rows;

/* Returns the rows to show. If some are left over, the last row stands for them and has no name. */
static Rows choose_rows(Pool *pool, const ComparedSide *side, ItemKind kind, double seconds)
{
    Rows rows = {0};
    Change rest = {kind, .low = MISSING, .high = MISSING, .p = MISSING};
    size_t limit = kind == ITEM_COUNTER ? COUNTER_LIMIT : ROW_LIMIT, folded = 0;
    EACH (change, side->changes[kind].all) {
        bool is_visible = fmax(change->before, change->after) >= VISIBLE_SHARE * seconds;
        bool is_lone_rest = change == &LAST(side->changes[kind].all) && !folded;
        if ((rows.count < limit && (is_visible || kind == ITEM_COUNTER)) || is_lone_rest) {
            PUSH(pool, rows, *change);
            continue;
        }
        folded++;
        rest.before += change->before;
        rest.after += change->after;
        rest.change += change->change;
    }
    /*
     * Counts of different events cannot be added up, and neither can the times of different
     * threads.
     */
    if (kind == ITEM_COUNTER || kind == ITEM_FUNCTION || kind == ITEM_LOOP || kind == ITEM_REGION)
        rest.before = rest.after = rest.change = MISSING;
    if (folded)
        PUSH(pool, rows, rest);
    return rows;
}

static Divergence bar_of(const Change *change)
{
    double scale = change->kind == ITEM_COUNTER ? ratio(1, change->before) : 1;
    const char *colour = !stands_out(change) ? "noise" : change->change > 0 ? "slower" : "faster";
    if (known(change->p))
        return (Divergence){scale * change->change, colour, scale * change->low,
                            scale * change->high, MISSING};
    return (Divergence){scale * change->change, colour, MISSING, MISSING,
                        scale * (change->high - change->change)};
}

static void add_bars(Grid *grid, Rows rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        Divergence bar = bar_of(&rows.items[i]);
        scale_include(&grid->scale, bar.value);
        scale_include(&grid->scale, bar.low);
        scale_include(&grid->scale, bar.high);
        scale_include(&grid->scale, copysign(bar.chance, bar.value) / 2);
        grid_set_divergence(grid, &grid->rows.items[i], bar);
        grid->rows.items[i].is_faint = !stands_out(&rows.items[i]);
    }
}

static const char *evidence_text(Pool *pool, const Change *change)
{
    const char *presence = change_presence(change), *evidence = evidence_name(change->evidence);
    if (change->evidence == EVIDENCE_NOISE && !known(change->p))
        evidence = "may be noise";
    if (!change->item.name)
        return NULL;
    if (!presence)
        return evidence;
    return stands_out(change) ? presence : pool_printf(pool, "%s, %s", presence, evidence);
}

/* Formats the number here, so that the columns Before and After get the same decimals. */
static Value aligned(Pool *pool, Unit unit, double number, double largest)
{
    return (Value){number, format_cell(pool, unit, number, largest)};
}

static bool has_lost_function(Rows rows)
{
    EACH (change, rows)
        if (change->kind == ITEM_FUNCTION && change->item.is_own && change->after == 0 &&
            stands_out(change))
            return true;
    return false;
}

static void add_change_table(Page *page, Node *parent, const ComparedSide *base,
                             const ComparedSide *side, ItemKind kind)
{
    Pool *pool = page->pool;
    Unit unit = kind == ITEM_COUNTER ? UNIT_COUNT : UNIT_SECONDS;
    bool has_room = utf8_length(base->label) + utf8_length(side->label) <= LABEL_ROOM;
    const Column columns[] = {
        {"name", kinds[kind].heading, kind == ITEM_CAUSE ? UNIT_TEXT : UNIT_CODE},
        {"detail", "", UNIT_TEXT},
        {"before", has_room ? base->label : "Before", unit},
        {"after", has_room ? side->label : "After", unit},
        {"change", "Change", unit},
        {"interval", "95 % interval", UNIT_NUMBER},
        {"bar", "Less or more", UNIT_TEXT},
        {"relative", "Change", UNIT_FRACTION},
        {"evidence", "Evidence", UNIT_TEXT},
        {NULL},
    };
    Rows rows = choose_rows(pool, side, kind, fmax(base->seconds, side->seconds));
    Message more = {
        "rows.rest",
        {{"count", UNIT_COUNT, NUMBER(side->changes[kind].all.count + 1 - rows.count)}}};
    double largest = 0;
    EACH (change, rows)
        largest = fmax(largest, fmax(change->before, change->after));
    Grid grid = grid_new(page, columns);
    EACH (change, rows) {
        const char *name = change->item.name, *detail = change->item.detail;
        bool has_interval = known(change->p) && kind != ITEM_COUNTER;
        double relative =
            change->evidence > EVIDENCE_SMALL ? ratio(change->change, change->before) : MISSING;
        grid_add(&grid, 0,
                 VALUES(TEXT(name ? name : words_text(page->words, &more)),
                        TEXT(detail ? format_name(pool, detail, NAME_LIMIT) : NULL),
                        aligned(pool, unit, change->before, largest),
                        aligned(pool, unit, change->after, largest),
                        signed_value(pool, unit, change->change, largest),
                        interval_value(page, unit, has_interval ? change->low : MISSING,
                                       change->high, largest),
                        TEXT(""), signed_value(pool, UNIT_FRACTION, relative, 0),
                        TEXT(evidence_text(pool, change))))
            ->is_rest = !name;
    }
    grid.disambiguates = kind == ITEM_GPU_KERNEL;
    add_bars(&grid, rows);
    /* In plain text, the relative change is left out to make room for the names. */
    bool is_narrow = page->options->focus == FOCUS_ONLY_COMPARISON && kind != ITEM_COUNTER;
    grid_draw(&grid, parent, pool_printf(pool, "changed_%s", item_kind_name(kind)),
              pool_printf(pool, "name:detail before after change bar evidence interval%s",
                          is_narrow ? "" : " relative"));
    if (has_lost_function(rows))
        add_note(page, parent, (Message){"changes.moved"});
}

/* Items that take next to no time on any side are not worth a panel. */
static bool matters(const ComparedSide *side, ItemKind kind)
{
    EACH (change, side->changes[kind].all) /* Computation alone would only repeat the run's time. */
        if (change->evidence != EVIDENCE_SMALL &&
            !(kind == ITEM_CAUSE && change->item.state == STATE_WORKING))
            return true;
    return side->changes[kind].all.count && kind == ITEM_FUNCTION;
}

/*
 * Adds the panel for one kind of item, or returns NULL if no side has anything of that kind to
 * show.
 */
static Node *add_kind(Page *page, const Comparison *comparison, ItemKind kind)
{
    const ComparedSide *base = comparison->sides.items;
    Node *panel = NULL, *views = NULL;
    EACH (side, comparison->sides) {
        if (!matters(side, kind))
            continue;
        if (!panel) {
            panel = add_panel(page, pool_printf(page->pool, "changed-%s", item_kind_name(kind)),
                              kinds[kind].title, WIDE, NULL);
            views = comparison->sides.count > 2 ? add_views(panel, "side") : NULL;
        }
        add_change_table(page, views ? add_view(views, side->label) : panel, base, side, kind);
    }
    return panel;
}

static void note_unseen(Page *page, const Comparison *comparison)
{
    Interner seen = {page->pool};
    Text names = text_new(page->pool);
    size_t count = 0;
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        EACH (side, comparison->sides)
            EACH (name, side->changes[kind].unseen)
                if (intern_is_new(&seen, span_of(*name)) && count++ < UNSEEN_LIMIT)
                    text_join(&names, ", ", format_name(page->pool, *name, NAME_LIMIT));
    double more = count > UNSEEN_LIMIT ? (double)(count - UNSEEN_LIMIT) : MISSING;
    if (count)
        add_missing(page, page->node->children,
                    (Message){"changes.unseen",
                              {{"names", UNIT_TEXT, TEXT(names.data)},
                               {"count", UNIT_COUNT, NUMBER(count)},
                               {"more", UNIT_COUNT, NUMBER(more)}}});
}

void add_changes(Page *page, const Comparison *comparison)
{
    Node *first = NULL;
    Text lopsided = text_new(page->pool);
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        Node *panel = add_kind(page, comparison, kind);
        first = first ? first : panel;
        bool is_one_sided = false;
        EACH (side, comparison->sides)
            is_one_sided |= side->changes[kind].is_one_sided;
        if (is_one_sided)
            text_join(&lopsided, ", ", kinds[kind].noun);
    }
    bool has_tested = false, has_untested = false;
    for (size_t i = 1; i < comparison->sides.count; i++) {
        bool is_tested = comparison->sides.items[0].ordinary.count >= RUNS_TO_TEST &&
                         comparison->sides.items[i].ordinary.count >= RUNS_TO_TEST;
        has_tested |= is_tested;
        has_untested |= !is_tested;
    }
    if (first && has_tested)
        add_note(page, first, (Message){"changes.tested"});
    if (first && has_untested)
        add_note(
            page, first,
            (Message){"changes.untested",
                      {{"bars", UNIT_ID,
                        NUMBER(page->options->focus == FOCUS_ONLY_COMPARISON ? MISSING : 1)}}});
    if (lopsided.length)
        add_missing(page, page->node->children,
                    (Message){"changes.lopsided", {{"kinds", UNIT_TEXT, TEXT(lopsided.data)}}});
    note_unseen(page, comparison);
}
