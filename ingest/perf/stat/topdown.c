#include "ingest/perf/stat/topdown.h"

#include "base/word.h"

bool topdown_is_heading(Span line)
{
    return span_find(line, "retiring") && span_find(line, "speculation") && !span_find(line, "#");
}

/* Formats the name as perf writes it beside a count: "% bad_speculation". */
static Span unit_named(Pool *pool, Span name)
{
    char *unit = pool_printf(pool, "%% %.*s", (int)name.length, name.at);
    for (char *at = unit + 2; (at = strchr(at, ' '));)
        *at = '_';
    return span_of(unit);
}

StatRows topdown_rows(Pool *pool, Span heading, Span line)
{
    StatRows rows = {0};
    bool has_signs = span_starts(heading, "%");
    heading = span_after(heading, has_signs);
    while (heading.length) {
        Span name = take_cell(&heading, has_signs ? "%" : "  "), share = take_word(&line);
        StatRow row = EMPTY_ROW;
        row.metric =
            decimal_parse_ungrouped((Span){share.at, share.length - span_ends(share, "%")});
        row.metric_unit = unit_named(pool, name);
        /* A hybrid CPU repeats the names, and does not say for which cores. */
        if (!known(row.metric) || (span_ends(name, "retiring") && span_find(heading, "retiring")))
            return (StatRows){0};
        PUSH(pool, rows, row);
    }
    return span_trim(line).length ? (StatRows){0} : rows;
}
