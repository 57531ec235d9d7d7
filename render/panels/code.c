#include "render/panels/code.h"

#include "analysis/code/identity.h"
#include "analysis/code/speedups.h"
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

static bool has_twin(const Loops *loops, const Loop *loop)
{
    EACH (other, loops->all)
        if (other->number == loop->number && same(other->location, loop->location) &&
            same(other->function_name, loop->function_name))
            return true;
    return false;
}

/* Whether nearly all the time of the hottest loops is in some that the others have too. */
static bool shares_numbers(const Loops *loops, const Loops *others)
{
    double all = 0, shared = 0;
    for (size_t i = 0; i < loops->all.count && i < LOOP_ROWS; i++) {
        const Loop *loop = &loops->all.items[i];
        all += known_or(loop->self_percent, 1);
        shared += has_twin(others, loop) ? known_or(loop->self_percent, 1) : 0;
    }
    return shared >= 0.95 * all;
}

/* Gives the comparison if all its runs number their loops alike, and else NULL. */
static const void *find_one_build(Run *run, const void *subject, int64_t scope)
{
    (void)run, (void)scope;
    const Comparison *comparison = subject;
    const Loops *first = NULL;
    EACH (side, comparison->sides) {
        const Loops *loops = side->typical ? loops_of(side->typical) : NULL;
        if (loops && first && !(shares_numbers(loops, first) && shares_numbers(first, loops)))
            return NULL;
        first = first ? first : loops;
    }
    return comparison;
}

static bool has_row_for(const Functions *functions, const char *name)
{
    for (size_t i = 0; i < functions->all.count && i < FUNCTION_ROWS; i++)
        if (same(functions->all.items[i].name, name))
            return true;
    return false;
}

/* Whether it is a clone that every side has under this very name. */
static bool is_common_clone(const Comparison *comparison, const char *name, const char *identity)
{
    EACH (side, comparison->sides) {
        const Functions *functions = side->typical ? functions_of(side->typical) : NULL;
        if (functions && !has_row_for(functions, name))
            return false;
    }
    return !same(name, identity);
}

/* Of the clones that the sides name differently, the hottest stands for the function. */
static const char *clone_key(Page *page, const Comparison *comparison, const Function *function)
{
    const char *identity = function_identity(page->pool, function->name);
    if (is_common_clone(comparison, function->name, identity))
        return function->name;
    for (const Function *other = functions_of(page->run)->all.items; other < function; other++)
        if (strstr(other->name, identity) &&
            same(function_identity(page->pool, other->name), identity) &&
            !is_common_clone(comparison, other->name, identity))
            return pool_printf(page->pool, "%s again", function->name);
    return identity;
}

const char *function_key(Page *page, const Function *function)
{
    const Comparison *comparison = page->options->comparison;
    if (function->module && matches_any(function->name, "unknown?function|?unknown?"))
        return pool_printf(page->pool, "%s %s", function->name, function->module);
    return comparison ? clone_key(page, comparison, function) : function->name;
}

const char *loop_key(Page *page, const Loop *loop)
{
    const Comparison *comparison = page->options->comparison;
    const char *function = loop->function_name ? loop->function_name : "";
    bool is_one_build = comparison && run_memo(page->run, find_one_build, comparison, 0);
    if (is_one_build || !loop->location || !is_hottest_copy(loops_of(page->run), loop))
        return pool_printf(page->pool, "%s %.0f", function, loop->number);
    const char *colon = strrchr(loop->location, ':');
    size_t length =
        colon ? (size_t)(colon - loop->location) + strcspn(colon, "-") : strlen(loop->location);
    return pool_printf(page->pool, "%.*s %s", (int)length, loop->location,
                       loop->is_innermost ? "inner" : "outer");
}
