#include "render/panels/code.h"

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

Grid function_grid(Page *page, size_t limit)
{
    Grid grid = grid_of(page, table_of(page->run, &functions_table, 0), limit);
    const Functions *functions = functions_of(page->run);
    for (size_t i = 0; i < grid.rows.count; i++) {
        grid.rows.items[i].function = &functions->all.items[i];
        grid.rows.items[i].colour = category_colour(page, functions->all.items[i].category);
    }
    return grid;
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
