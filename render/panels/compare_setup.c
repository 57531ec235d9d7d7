/*
 * The panel of what differs in the set-up of the sides. Of long values, only the words that differ
 * are shown.
 */
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/comparison.h"

#define SEPARATORS " \t\n:"

enum { ROW_LIMIT = 20, SHORT_VALUE = 100, VALUE_LIMIT = 400 };

static Interner words_of(Pool *pool, const char *text)
{
    Interner words = {pool};
    while (*(text += strspn(text, SEPARATORS))) {
        Span word = {text, strcspn(text, SEPARATORS)};
        intern(&words, word);
        text = span_end(word);
    }
    return words;
}

/* Returns the words of one value that the other lacks, or NULL if there are none. */
static const char *words_beyond(Pool *pool, const char *value, const char *other)
{
    Interner own = words_of(pool, value), others = words_of(pool, other);
    Text beyond = text_new(pool);
    EACH (word, own.keys)
        if (intern_find(&others, *word) == NOT_FOUND)
            text_join(&beyond, " ", word->at);
    return beyond.length ? format_name(pool, beyond.data, VALUE_LIMIT) : NULL;
}

static Message difference_of(Pool *pool, const char *value, const char *base)
{
    const char *added = words_beyond(pool, value, base), *removed = words_beyond(pool, base, value);
    return (Message){added || removed ? "change.words" : "change.reordered",
                     {{"added", UNIT_TEXT, TEXT(added)},
                      {"removed", UNIT_TEXT, TEXT(removed)},
                      {"both", UNIT_TEXT, TEXT(added ? removed : NULL)}}};
}

static const char *value_text(Page *page, const Comparison *comparison, const SetupDifference *row,
                              size_t side)
{
    const char *value = row->values[side], *base = side ? row->values[0] : NULL;
    Message message = {"change.unrecorded"};
    if (value && same(value, base))
        message = (Message){"change.as-base",
                            {{"base", UNIT_TEXT, TEXT(comparison->sides.items[0].label)}}};
    else if (value && base && strlen(value) > SHORT_VALUE && strlen(base) > SHORT_VALUE)
        message = difference_of(page->pool, value, base);
    else if (value)
        return format_name(page->pool, value, VALUE_LIMIT);
    return words_text(page->words, &message);
}

static void add_row(Grid *grid, const Comparison *comparison, const SetupDifference *row)
{
    Page *page = grid->page;
    size_t count = comparison->sides.count;
    Value *cells = NEW_ARRAY(page->pool, Value, count + 2);
    Message remark = {row->confounds    ? "change.confounds"
                      : row->is_varying ? "change.intended"
                                        : NULL};
    cells[0] = TEXT(row->heading);
    cells[1] = TEXT(words_text(page->words, &remark));
    for (size_t side = 0; side < count; side++)
        cells[side + 2] = TEXT(value_text(page, comparison, row, side));
    grid_add(grid, 0, (Values){cells, count + 2});
}

static void add_differences(Page *page, Node *panel, const Comparison *comparison)
{
    Column *columns = NEW_ARRAY(page->pool, Column, comparison->sides.count + 3);
    Text layout = text_new(page->pool);
    columns[0] = (Column){"what", "What", UNIT_TEXT};
    columns[1] = (Column){"remark", "", UNIT_TEXT};
    text_add(&layout, "what:remark");
    for (size_t side = 0; side < comparison->sides.count; side++) {
        columns[side + 2] = (Column){pool_printf(page->pool, "side%zu", side + 1),
                                     comparison->sides.items[side].label, UNIT_TEXT};
        text_join(&layout, " ", columns[side + 2].key);
    }
    Grid grid = grid_new(page, columns);
    for (size_t i = 0; i < comparison->setup.count && i < ROW_LIMIT; i++)
        add_row(&grid, comparison, &comparison->setup.items[i]);
    grid.is_cut = comparison->setup.count > ROW_LIMIT;
    grid_draw(&grid, panel, "setup", layout.data);
    size_t more = comparison->setup.count - grid.rows.count;
    if (more)
        add_note(page, panel, (Message){"setup.more", {{"count", UNIT_COUNT, NUMBER(more)}}});
}

static bool has_new_library(const Comparison *comparison)
{
    EACH (side, comparison->sides)
        if (side->libraries.count)
            return true;
    return false;
}

void add_setup(Page *page, const Comparison *comparison)
{
    Node *panel = add_panel(page, "setup", "What differs in the set-up", WIDE, NULL);
    if (comparison->setup.count)
        add_differences(page, panel, comparison);
    else
        add_note(page, panel,
                 (Message){has_new_library(comparison) ? "setup.library" : "setup.same"});
    Runs typical = {0};
    EACH (side, comparison->sides)
        PUSH(page->pool, typical, side->typical);
    const char *unrecorded = setup_unrecorded(page->pool, typical);
    if (unrecorded)
        add_note(page, panel,
                 (Message){"setup.unrecorded", {{"list", UNIT_TEXT, TEXT(unrecorded)}}});
}
