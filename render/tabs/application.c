/* The Application tab: where the time went, from the whole run down to each thread. */
#include "analysis/code/objects.h"
#include "analysis/source_notes.h"
#include "analysis/time/account.h"
#include "base/path.h"
#include "render/blocks/grid.h"
#include "render/blocks/suggestion.h"
#include "render/panels/buckets.h"
#include "render/panels/by_thread.h"
#include "render/panels/hotspots.h"
#include "render/panels/place_tree.h"
#include "render/panels/workers.h"
#include "render/tabs/pages.h"

enum { HOTTEST_FUNCTIONS = 10, MODULE_ROWS = 20, LIBRARY_ROWS = 200 };

static void add_function_times(Page *page, const Hotspots *hotspots)
{
    Node *panel = add_panel(page, "function-times", "Detailed Function Times", HALF,
                            hotspots->functions->source);
    add_hottest(page, panel, hotspots, HOTTEST_FUNCTIONS, "function_times", "name");
}

static void add_modules(Page *page)
{
    const Table *modules = table_of(page->run, &modules_table, 0);
    if (!modules->rows.count)
        return;
    Grid grid = grid_of(page, modules, MODULE_ROWS);
    grid.full_bar = 100;
    grid.hides_zeros = true; /* A module without self time holds only callers. */
    grid_draw(&grid, add_panel(page, "modules", "Time by Module", HALF, modules->source), "modules",
              hotspots_of(page->run)->is_uneven ? "module functions self_percent*"
                                                : "module functions self_percent* self_seconds");
}

/*
 * The libraries are facts rather than a table, so that a side-by-side report shows which runs
 * loaded each one, and from where.
 */
static void add_libraries(Page *page)
{
    const Table *libraries = table_of(page->run, &libraries_table, 0);
    if (!libraries->rows.count)
        return;
    Node *panel = add_panel(page, "libraries", "Libraries", HALF, libraries->source);
    size_t count = libraries->rows.count;
    Node *fold = add_fold(panel, words_text(page->words, &(Message){"libraries.list"}));
    node_set_flag(fold, "open", count <= MODULE_ROWS);
    Node *facts = add_facts(fold);
    for (size_t row = 0; row < count && row < LIBRARY_ROWS; row++)
        add_fact(facts, table_text(libraries, row, "library"),
                 path_folder(page->pool, table_text(libraries, row, "path")));
    if (count > LIBRARY_ROWS)
        add_note(
            page, panel,
            (Message){"libraries.more", {{"count", UNIT_COUNT, NUMBER(count - LIBRARY_ROWS)}}});
}

static void note_coverage(Page *page, Node *panel, const Places *places)
{
    Coverage coverage = places->coverage;
    if (coverage.lacks_libraries || coverage.lacks_kernel)
        add_missing(
            page, panel,
            suggestion_message(page, source_notes(page->run, places->source)->sees_only_executable
                                         ? "blind.executable"
                                     : coverage.lacks_libraries ? "blind.libraries"
                                                                : "blind.kernel"));
    if (known(coverage.listed_percent))
        add_missing(page, panel,
                    (Message){"blind.unlisted",
                              {{"listed", UNIT_PERCENT, NUMBER(coverage.listed_percent)}}});
}

static void draw(Page *page)
{
    const Places *places = places_of(page->run);
    const Hotspots *hotspots = hotspots_of(page->run);
    add_workers(page);
    if (places && !places_lack_samples(places)) {
        Node *panel = add_place_tree(page, places);
        note_coverage(page, panel, places);
        add_time_by_thread(page, places);
    }
    if (hotspots)
        add_function_times(page, hotspots);
    add_function_profile(page);
    add_modules(page);
    add_libraries(page);
}

const PageSpec application_page = {"application", "Application", draw};
