#include "render/panels/usage.h"

#include "analysis/time/usage.h"
#include "render/blocks/grid.h"

enum { RANK_LIMIT = 16, CALL_LIMIT = 8 };

void add_usage(Page *page)
{
    const Table *usage = table_of(page->run, &usage_table, 0);
    const Table *calls = table_of(page->run, &sleep_calls_table, 0);
    if (usage->rows.count)
        add_table(page, add_panel(page, "usage", "The System's Figures", WIDE, usage->source),
                  usage, RANK_LIMIT,
                  "host rank cpus wall_seconds user_seconds system_seconds ready_seconds "
                  "page_faults sleeps"
                  " preemptions read_bytes written_bytes memory_bytes");
    if (calls->rows.count)
        add_table(page, add_panel(page, "sleep-calls", "Where Threads Slept", HALF, calls->source),
                  calls, CALL_LIMIT, "call target rank tid seconds*");
}
