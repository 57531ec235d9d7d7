#include "render/pages/code.h"

#include "analysis/potential.h"
#include "render/format.h"

enum { TITLE_NAME_LIMIT = 48 };

const char *function_fragment(Page *page, const Function *function)
{
    return pool_printf(page->pool, "function-%lld", (long long)function->id);
}

const char *loop_fragment(Page *page, const Loop *loop)
{
    return pool_printf(page->pool, "loop-%lld", (long long)loop->id);
}

const char *function_link(Page *page, const Function *function)
{
    const Functions *functions = functions_of(page->run);
    bool has_row = function && function_find(functions, function->id) == function &&
                   function - functions->all.items < FUNCTION_ROWS;
    return has_row ? function_fragment(page, function) : NULL;
}

static const void *compute_shown(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Loops *loops = subject;
    bool *is_shown = NEW_ARRAY(run->pool, bool, loops->all.count);
    for (size_t i = 0; i < loops->all.count && i < LOOP_ROWS; i++)
        is_shown[i] = true;
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++) {
        const Curve *curve = speedup_curve(run, loops->source, change);
        for (size_t i = 0; i < curve->count && i < CURVE_POINTS; i++)
            is_shown[curve->items[i].loop - loops->all.items] = true;
    }
    return is_shown;
}

const bool *loops_shown(Run *run)
{
    return run_memo(run, compute_shown, loops_of(run), 0);
}

const char *loop_link(Page *page, const Loop *loop)
{
    bool has_row = loops_shown(page->run)[loop - loops_of(page->run)->all.items];
    return has_row ? loop_fragment(page, loop) : NULL;
}

const char *loop_name(Page *page, const Loop *loop)
{
    return words_text(page->words, &(Phrase){"loop.name", {{"id", UNIT_ID, NUMBER(loop->number)}}});
}

const char *loop_title(Page *page, const Loop *loop)
{
    const char *name = loop->function_name;
    Phrase title = {"loop.name",
                    {{"id", UNIT_ID, NUMBER(loop->number)},
                     {"source", UNIT_TEXT, TEXT(loop->location)},
                     {"function", UNIT_TEXT,
                      TEXT(name ? format_name(page->pool, name, TITLE_NAME_LIMIT) : NULL)}}};
    return words_text(page->words, &title);
}

/* A compiler makes several loops of one in the source. Only the hottest stands for that one. */
static bool is_hottest_copy(const Loops *loops, const Loop *loop)
{
    for (const Loop *other = loops->all.items; other < loop; other++)
        if (other->is_innermost == loop->is_innermost && same(other->location, loop->location))
            return false;
    return true;
}

const char *loop_key(Page *page, const Loop *loop)
{
    const char *function = loop->function_name ? loop->function_name : "";
    if (!loop->location || !is_hottest_copy(loops_of(page->run), loop))
        return pool_printf(page->pool, "%s %.0f", function, loop->number);
    const char *colon = strrchr(loop->location, ':');
    size_t length =
        colon ? (size_t)(colon - loop->location) + strcspn(colon, "-") : strlen(loop->location);
    return pool_printf(page->pool, "%.*s %s", (int)length, loop->location,
                       loop->is_innermost ? "inner" : "outer");
}
