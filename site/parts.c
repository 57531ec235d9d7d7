#include "site/parts.h"

#include <ctype.h>
#include <zlib.h>

#include "base/text.h"
#include "render/blocks/lay_out.h"
#include "render/report.h"

/* A browser lays out a thousand rows in a third of a second, and hidden ones cost little. */
enum { SLUG_LIMIT = 60, ROWS_IN_VIEW = 200, LETTERS_IN_VIEW = 16 };

const char *site_run_path(Pool *pool, const char *id)
{
    return pool_printf(pool, "runs/%s.html", id);
}

/*
 * A name that is not safe in every file system and URL is simplified, and gets a checksum to keep
 * it distinct.
 */
const char *site_program_path(Pool *pool, const char *program, const char *extension)
{
    if (!program)
        return pool_printf(pool, "programs/unnamed~.%s", extension);
    char *slug = pool_printf(pool, "%.*s", SLUG_LIMIT, program);
    for (char *at = slug; *at; at++) {
        bool is_fit = isalnum((unsigned char)*at) || (at > slug && strchr("._-", *at));
        *at = (char)(is_fit ? tolower((unsigned char)*at) : '_');
    }
    if (!same(slug, program))
        slug = pool_printf(pool, "%s~%08lx", slug,
                           crc32(0, (const Bytef *)program, (uInt)strlen(program)));
    return pool_printf(pool, "programs/%s.%s", slug, extension);
}

const char *program_name(const IndexRow *entry)
{
    const char *name = index_row_text(entry, INDEX_PROGRAM);
    return name ? name : "(unnamed)";
}

SiteDoc site_doc_begin(const char *to_root, const ReportOptions *options)
{
    Pool *pool = pool_new();
    SiteDoc doc = {.words = words_load(pool), .root = report_new(), .to_root = to_root};
    doc.page = (Page){pool, .words = doc.words, .options = options};
    doc.heading = node_add(doc.root, "heading", NULL);
    node_add(doc.heading, "title", options->title);
    if (options->note)
        node_add(doc.heading, "message", options->note);
    return doc;
}

xmlDoc *site_doc_end(SiteDoc *doc)
{
    blocks_lay_out(&doc->page, doc->root);
    words_free(doc->words);
    pool_free(doc->page.pool);
    return doc->root->doc;
}

void site_doc_tab(SiteDoc *doc, const char *id, const char *title)
{
    doc->page.node = add_page(doc->root, id, title);
}

void site_doc_detail(SiteDoc *doc, Message message)
{
    if (value_is_known(message.arguments[0].value))
        words_write(doc->words, node_add(doc->heading, "detail", NULL), &message);
}

void add_back_link(Node *heading, const char *text, const char *href)
{
    node_set(node_add(node_add(heading, "detail", NULL), "a", text), "href", href);
}

xmlDoc *site_run(Run *run, const IndexRow *entry)
{
    xmlDoc *report = report_build((Runs){&run, 1, 1}, &(ReportOptions){0});
    Node *heading = node_find(xmlDocGetRootElement(report), "heading", NULL, NULL);
    const char *program =
        site_program_path(run->pool, index_row_text(entry, INDEX_PROGRAM), "html");
    add_back_link(heading, "Its other runs", pool_printf(run->pool, "../%s", program));
    add_back_link(heading, "All runs", "../index.html");
    return report;
}

static void link_cell(const SiteDoc *doc, Grid *grid, const char *key, const char *path)
{
    grid_link_cell(grid, &LAST(grid->rows), key,
                   pool_printf(doc->page.pool, "%s%s", doc->to_root, path));
}

void link_program(const SiteDoc *doc, Grid *grid, const IndexRow *entry)
{
    if (!entry->lacks_program_page)
        link_cell(doc, grid, "program",
                  site_program_path(doc->page.pool, index_row_text(entry, INDEX_PROGRAM), "html"));
}

Value hours_value(double hours)
{
    return (Value){.number = hours, .text = hours > 0 && hours < 0.001 ? "<0.001" : NULL};
}

static void add_run(const SiteDoc *doc, Grid *grid, const IndexRow *entry)
{
    IndexRow shown = *entry;
    const char *started = index_row_text(entry, INDEX_STARTED);
    if (started && strlen(started) > strlen("2026-12-25T17:22"))
        shown.cells[INDEX_STARTED] = TEXT(
            pool_printf(grid->page->pool, "%.10s %.5s", started, started + strlen("2026-12-25T")));
    shown.cells[INDEX_PROGRAM] = TEXT(program_name(entry));
    shown.cells[INDEX_LOST] = hours_value(entry->cells[INDEX_LOST].number);
    Row *row = grid_add(grid, 0, (Values){shown.cells, INDEX_COLUMN_COUNT});
    row->colour = index_row_is_slower(entry) ? "bad" : NULL;
    Pool *pool = grid->page->pool;
    if (!entry->lacks_page)
        link_cell(doc, grid, "label", site_run_path(pool, index_row_text(entry, INDEX_ID)));
    link_program(doc, grid, entry);
}

void add_runs(SiteDoc *doc, Node *panel, RunIndex runs, const char *layout)
{
    Grid grid = grid_new(&doc->page, index_columns);
    grid.clip_length = LETTERS_IN_VIEW;
    EACH (entry, runs)
        add_run(doc, &grid, *entry);
    Node *holder = node_add(panel, "roster", NULL);
    if (runs.count > ROWS_IN_VIEW)
        node_set(holder, "more",
                 words_text(doc->words, &(Message){"site.more",
                                                   {{"shown", UNIT_COUNT, NUMBER(ROWS_IN_VIEW)}}}));
    grid_draw(&grid, holder, "runs", layout);
}

void add_newest_runs(SiteDoc *doc, Node *panel, RunIndex rows, size_t limit, const char *layout)
{
    RunIndex newest = {0};
    for (size_t i = rows.count; i-- > 0 && newest.count < limit;)
        PUSH(doc->page.pool, newest, rows.items[i]);
    add_runs(doc, panel, newest, layout);
    if (newest.count < rows.count)
        add_note(&doc->page, panel,
                 (Message){"site.newest",
                           {{"shown", UNIT_COUNT, NUMBER(newest.count)},
                            {"runs", UNIT_COUNT, NUMBER(rows.count)}}});
}
