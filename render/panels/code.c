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

Column *copy_columns(Page *page, const Column *columns)
{
    size_t width = columns_count(columns);
    return memcpy(NEW_ARRAY(page->pool, Column, width + 1), columns, width * sizeof *columns);
}

const char *loop_name(Page *page, const Loop *loop)
{
    return words_text(page->words,
                      &(Message){"loop.name", {{"id", UNIT_ID, NUMBER(loop->number)}}});
}

const char *loop_title(Page *page, const Loop *loop)
{
    const char *name = loop->function_name;
    Message title = {"loop.name",
                     {{"id", UNIT_ID, NUMBER(loop->number)},
                      {"source", UNIT_TEXT, TEXT(loop->location)},
                      {"function", UNIT_TEXT,
                       TEXT(name ? format_name(page->pool, name, TITLE_NAME_LIMIT) : NULL)}}};
    return words_text(page->words, &title);
}
