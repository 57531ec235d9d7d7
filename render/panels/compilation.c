#include "render/panels/compilation.h"

#include "analysis/code/compiler.h"
#include "analysis/code/objects.h"
#include "base/text.h"
#include "render/blocks/grid.h"
#include "render/format.h"

enum { OBJECT_ROWS = 30, FEW_FEATURES = 12, FLAGS_LIMIT = 1500, ISSUE_LIMIT = 8 };

static bool is_feature(Span flag)
{
    return span_starts(flag, "-m") && !memchr(flag.at, '=', flag.length);
}

const char *short_flags(Page *page, const char *command)
{
    size_t features = 0;
    for (Span rest = span_of(command), flag; span_split(&rest, ' ', &flag);)
        features += is_feature(flag);
    Text text = text_new(page->pool);
    bool has_skipped = false;
    for (Span rest = span_of(command), flag; span_split(&rest, ' ', &flag);) {
        bool skips = features > FEW_FEATURES && is_feature(flag) && !span_find(flag, "\n");
        if (!skips || !has_skipped)
            text_join(&text, " ", skips ? "-m\u2026" : span_copy(page->pool, flag));
        has_skipped = skips;
    }
    return format_text(page->pool, text.data, FLAGS_LIMIT);
}

static const Column columns[] = {
    {"object", "Source object", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    OBJECT_FIGURE_COLUMNS,
    {"issues", "Issues", UNIT_COUNT},
    {NULL},
};

static void add_object(Grid *grid, const Object *object)
{
    bool is_checked = known(object->score) || object->issues.count;
    Row *row = grid_add(grid, 0,
                        VALUES(TEXT(object->file ? object->file : object->module),
                               TEXT(object->file ? object->module : NULL), NUMBER(object->percent),
                               NUMBER(object->score),
                               NUMBER(is_checked ? (double)object->issues.count : MISSING)));
    row->is_minor = grid->rows.count > OBJECT_ROWS;
    row->is_open = grid->rows.count == 1;
}

static void add_details(Page *page, Node *row, const Object *object)
{
    Node *facts = add_facts(row);
    for (size_t i = 0; i < object->issues.count && i < ISSUE_LIMIT; i++)
        add_fact(facts, pool_printf(page->pool, "Issue %zu", i + 1),
                 format_text(page->pool, object->issues.items[i], FLAGS_LIMIT));
    if (object->compiler)
        add_fact(facts, "Compiled with", short_flags(page, object->compiler));
    if (!object->compiler && object->issues.count)
        add_missing(page, row, (Message){"objects.no-flags"});
    else if (!object->issues.count && !compiler_of(page->run, object->compiler).has_flags)
        add_missing(page, row, (Message){"objects.not-recorded"});
    if (!facts->children)
        node_remove(facts);
}

void add_compilation_options(Page *page)
{
    const Objects *objects = objects_of(page->run);
    if (!objects)
        return;
    Grid grid = grid_new(page, columns);
    grid.is_tree = true;
    grid.full_bar = 100;
    EACH (object, objects->all)
        add_object(&grid, object);
    Node *panel = add_panel(page, "compilation", "Compilation Options", HALF, objects->source);
    grid_draw(&grid, panel, "objects", "object:module self_percent* score issues");
    for (size_t i = 0; i < objects->all.count && i < OBJECT_ROWS; i++)
        add_details(page, grid_details(&grid, i), &objects->all.items[i]);
}
