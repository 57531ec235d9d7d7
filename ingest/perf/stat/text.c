/* [TIME] [SCOPE [CPUS]] VALUE [UNIT] EVENT [CGROUP] [# METRIC] [( +- 1.20% )] [(58.73%)] */
#include <ctype.h>

#include "base/word.h"
#include "ingest/perf/stat/row.h"

enum { VALUE_COLUMN = 16 }; /* perf right-aligns a count to end at or after this column */

static bool take_value(Span *text, StatRow *row)
{
    *text = span_trim(*text);
    row->state = row_state(*text);
    if (row->state)
        *text = span_after(*text, strlen(row->state) + 2);
    else
        row->value = decimal_take_count(text);
    return row->state || known(row->value);
}

/* Takes "(58.73%)", "[58.73%]" or "( +- 1.20% )" off the end. */
static bool take_percentage(Span *line, StatRow *row)
{
    Span text = span_trim(*line);
    const char *open = NULL;
    if (span_ends(text, ")") || span_ends(text, "]"))
        open = memrchr(text.at, span_ends(text, ")") ? '(' : '[', text.length);
    Span inside = open ? span_trim(span_between(open + 1, span_end(text) - 1)) : span_of("");
    if (!span_ends(inside, "%"))
        return false;
    inside.length--;
    if (span_starts(inside, "+-"))
        row->variation_percent = decimal_parse_ungrouped(span_after(inside, 2));
    else
        row->running_percent = decimal_parse_ungrouped(inside);
    *line = span_between(line->at, open);
    return true;
}

static void take_metric(Span *line, StatRow *row)
{
    const char *hash = span_starts(*line, "#") ? line->at : span_find(*line, " #");
    hash = hash ? hash : span_find(*line, "\t#");
    if (!hash)
        return;
    Span text = span_trim(span_after(span_between(hash, span_end(*line)), *hash == '#' ? 1 : 2));
    size_t length = 0;
    while (length < text.length && (isdigit((unsigned char)text.at[length]) ||
                                    text.at[length] == '.' || text.at[length] == ','))
        length++;
    row->metric = decimal_parse_ungrouped((Span){text.at, length});
    row->metric_unit = span_trim(span_after(text, length));
    *line = span_between(line->at, hash);
}

/* A thread's name may hold blanks and digits, but ends in its id. */
static bool take_scope(Span *text, StatRow *row)
{
    Span rest = *text = span_trim(*text), first = take_word(&rest);
    if (row_is_group_scope(first)) {
        row->scope = first;
        *text = rest;
        return known(decimal_parse_ungrouped(take_word(text)));
    }
    for (Span word = first; word.length; word = take_word(&rest)) {
        Span after = rest, scope = span_between(first.at, span_end(word));
        StatRow trial = EMPTY_ROW;
        if (row_is_single_scope(scope) && take_value(&after, &trial)) {
            row->scope = scope;
            *text = rest;
            break;
        }
        if (scope.length > 64)
            break;
    }
    return true;
}

/* Only the spelling tells "UNIT EVENT" from "EVENT CGROUP". */
static bool read_event(Span text, StatRow *row)
{
    row->event = take_word(&text);
    if (row_is_unit(row->event)) {
        row->unit = row->event;
        row->event = take_word(&text);
    }
    Span last = take_word(&text);
    if (span_is(last, "(msec)")) {
        row->unit = span_of("msec");
        last = take_word(&text);
    }
    bool is_bracketed = span_starts(last, "[") && span_ends(last, "]");
    row->qualifier = is_bracketed ? (Span){last.at + 1, last.length - 2} : last;
    return row->event.length && isalnum((unsigned char)row->event.at[0]) &&
           !known(decimal_parse_ungrouped(row->event)) && !span_is(row->event, "seconds") &&
           !span_trim(text).length;
}

static bool read_count(Span line, StatRow *row)
{
    Span text = line, after_time = line, first = take_word(&after_time);
    const char *point = span_find(first, ".");
    if (row_is_time(first) && span_end(first) - point == 10) {
        row->time = parse_number(first);
        text = after_time;
    }
    if (!take_scope(&text, row) || !take_value(&text, row))
        return false;
    row->is_typical = text.at - line.at >= VALUE_COLUMN;
    row->running_percent = known_or(row->running_percent, 100);
    return read_event(text, row);
}

bool row_from_text(Span line, StatRow *row)
{
    *row = EMPTY_ROW;
    const char *end = span_end(line);
    while (take_percentage(&line, row))
        continue;
    take_metric(&line, row);
    if (read_count(line, row)) {
        row->is_closed = span_end(row->event) < end;
        return true;
    }
    row->event = row->qualifier = (Span){0};
    if (known(row->metric))
        row_take_group_title(row, line);
    return known(row->metric);
}
