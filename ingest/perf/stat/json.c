/*
 * perf prints one flat object on each line. Decimal commas, nan and unescaped names can make it
 * invalid JSON.
 */
#include "ingest/perf/stat/row.h"

/* Returns the text of a member without its quotes, or an empty span. `key` includes its quotes. */
static Span member(Span line, const char *key)
{
    for (const char *at; (at = span_find(line, key));) {
        line = span_trim(span_between(at + strlen(key), span_end(line)));
        if (!span_starts(line, ":"))
            continue;
        Span text = span_trim(span_after(line, 1));
        if (span_starts(text, "\"")) {
            const char *close = span_find(span_after(text, 1), "\"");
            return close ? span_between(text.at + 1, close) : (Span){0};
        }
        size_t length = leading_digits(text);
        size_t decimals = length < text.length ? leading_digits(span_after(text, length + 1)) : 0;
        return (Span){text.at, decimals ? length + 1 + decimals : length};
    }
    return (Span){0};
}

static Span scope_of(Span line)
{
    static const char *const keys[] = {"\"thread\"",  "\"cpu\"", "\"core\"",   "\"cache\"",
                                       "\"cluster\"", "\"die\"", "\"socket\"", "\"node\""};
    Span scope = {0};
    for (size_t i = 0; i < COUNT_OF(keys) && !scope.length; i++)
        scope = member(line, keys[i]);
    return scope;
}

bool row_from_json(Span line, StatRow *row)
{
    line = span_trim(line);
    if (!span_starts(line, "{"))
        return false;
    Span value = member(line, "\"counter-value\"");
    *row = (StatRow){
        .time = decimal_parse_ungrouped(member(line, "\"interval\"")),
        .scope = scope_of(line),
        .event = member(line, "\"event\""),
        .qualifier = member(line, "\"cgroup\""),
        .unit = member(line, "\"unit\""),
        .value = decimal_parse_ungrouped(value),
        .state = row_state(value),
        .running_percent = decimal_parse_ungrouped(member(line, "\"pcnt-running\"")),
        .variation_percent = decimal_parse_ungrouped(member(line, "\"variance\"")),
        .metric = decimal_parse_ungrouped(member(line, "\"metric-value\"")),
        .metric_unit = member(line, "\"metric-unit\""),
        .is_typical = true,
        .is_closed = span_ends(line, "}"),
    };
    if (!row->state && !known(row->value))
        row->event = (Span){0};
    row_take_group_title(row, member(line, "\"metricgroup\""));
    return row->event.length || known(row->metric) || row->is_group_title;
}
