/* [time,][scope,[cpus,]]value,unit,event,[cgroup,][variation%,]run_ns,running,metric,metric_unit */
#include "ingest/csv/csv.h"
#include "ingest/perf/stat/row.h"

enum { FIELD_LIMIT = 48 };

/* The fields past `count` are empty, so that looking a few ahead needs no bounds check. */
typedef struct {
    Span at[FIELD_LIMIT + 8];
    size_t count;
    char separator;
} Fields;

static Span bare(Span field)
{
    field = span_trim(field);
    bool is_quoted = field.length > 1 && span_starts(field, "\"") && span_ends(field, "\"");
    return is_quoted ? span_trim((Span){field.at + 1, field.length - 2}) : field;
}

static Span joined(const Fields *fields, size_t first, size_t last)
{
    return bare(span_between(fields->at[first].at, span_end(fields->at[last])));
}

/* perf quotes nothing, so with -x ' ' the two words of "<not counted>" are two fields. */
static void split(Span line, Fields *fields)
{
    for (Span field, more;
         fields->count < FIELD_LIMIT && csv_take_field(&line, fields->separator, &field);) {
        if (span_is(field, "<not") && csv_take_field(&line, fields->separator, &more))
            field = span_between(field.at, span_end(more));
        fields->at[fields->count++] = bare(field);
    }
}

/* perf does not group digits here, but a spreadsheet may have. */
static double count_in(Span field)
{
    Span rest = field;
    double count = decimal_take_count(&rest);
    return rest.length ? decimal_parse_ungrouped(field) : count;
}

static bool is_number(Span field)
{
    return known(count_in(field));
}

static bool is_word(Span field)
{
    return field.length && !is_number(field) && !row_state(field);
}

/* Reads the fields before the value, which is field `end`. Returns false if any is left over. */
static bool read_prefix(const Fields *fields, size_t end, StatRow *row)
{
    size_t at = end && (row_is_time(fields->at[0]) || span_is(fields->at[0], "summary"));
    row->time = at ? parse_number(fields->at[0]) : MISSING;
    row->scope = (Span){0};
    if (at == end)
        return true;
    if (row_is_group_scope(fields->at[at])) {
        row->scope = fields->at[at];
        return at + 2 == end;
    }
    row->scope = joined(fields, at, end - 1);
    return row_is_single_scope(row->scope);
}

/* With -x, a decimal comma makes two fields of the value. */
static bool read_value(const Fields *fields, size_t at, StatRow *row)
{
    row->state = row_state(fields->at[at]);
    row->value = count_in(fields->at[at]);
    if (read_prefix(fields, at, row))
        return row->state || known(row->value);
    if (!at || fields->separator != ',' || !read_prefix(fields, at - 1, row))
        return false;
    row->value = decimal_parse_ungrouped(joined(fields, at - 1, at));
    return known(row->value);
}

/*
 * The last field of an event, which may hold separators between its slashes or before its
 * modifiers.
 */
static size_t end_of_event(const Fields *fields, size_t at)
{
    bool is_open = false;
    while (fields->separator == ':' && is_word(fields->at[at + 1]) &&
           !span_ends(fields->at[at + 1], "%"))
        at++;
    for (size_t last = at; last < fields->count; last++) {
        for (size_t i = 0; i < fields->at[last].length; i++)
            is_open ^= fields->at[last].at[i] == '/';
        if (!is_open)
            return last;
    }
    return at;
}

static bool is_split_decimal(const Fields *fields, size_t at, size_t suffix)
{
    Span decimals = fields->at[at + 1];
    return fields->separator == ',' && is_digits(fields->at[at]) && leading_digits(decimals) == 2 &&
           decimals.length == 2 + suffix;
}

static size_t read_variation(const Fields *fields, size_t at, StatRow *row)
{
    size_t last = at + (is_split_decimal(fields, at, 1) && span_ends(fields->at[at + 1], "%"));
    if (!span_ends(fields->at[last], "%"))
        return at;
    Span text = joined(fields, at, last);
    row->variation_percent =
        decimal_parse_ungrouped((Span){text.at, text.length ? text.length - 1 : 0});
    return last + 1;
}

/* In a locale with a decimal comma, the metric is truncated to an integer, so it is ignored. */
static void read_metric(const Fields *fields, size_t at, StatRow *row)
{
    if (at + 1 >= fields->count || is_digits(fields->at[at]))
        return;
    row->metric = decimal_parse_ungrouped(fields->at[at]);
    row->metric_unit =
        joined(fields, at + 1, fields->separator == ' ' ? fields->count - 1 : at + 1);
}

static bool has_two_decimals(Span number)
{
    return number.length == leading_digits(number) + 3;
}

static bool read_suffix(const Fields *fields, size_t at, StatRow *row)
{
    Span next = fields->at[at];
    if (!next.length || (is_word(next) && !leading_digits(next) && !span_ends(next, "%")))
        row->qualifier = fields->at[at++];
    at = read_variation(fields, at, row);
    if (!is_number(fields->at[at]) || !is_number(fields->at[at + 1]))
        return false;
    at++;
    size_t last = at + is_split_decimal(fields, at, 0);
    row->running_percent = decimal_parse_ungrouped(joined(fields, at, last));
    row->is_typical = fmod(count_in(fields->at[at - 1]), 1) == 0 && !span_find(row->event, " ") &&
                      (!row->unit.length || row_is_unit(row->unit)) &&
                      (row->running_percent == 100 || has_two_decimals(joined(fields, at, last)));
    row->is_closed = last + 1 < fields->count || row->running_percent == 100;
    read_metric(fields, last + 1, row);
    return row->running_percent < 101;
}

static bool read_count(const Fields *fields, StatRow *row)
{
    for (size_t at = 2; at < fields->count; at++) {
        Span unit = fields->at[at - 1];
        *row = EMPTY_ROW;
        if (!is_word(fields->at[at]) || (unit.length && !is_word(unit)) ||
            !read_value(fields, at - 2, row))
            continue;
        size_t last = end_of_event(fields, at);
        row->unit = unit;
        row->event = joined(fields, at, last);
        if (row->event.length && read_suffix(fields, last + 1, row))
            return true;
    }
    return false;
}

/*
 * Reads a line without an event, which gives a further metric or the title of a group. That follows
 * empty fields, and perhaps the time, the scope and the running time: ",2000,100.00,,,10.0,%
 * tma_frontend_bound".
 */
static bool read_lone_metric(const Fields *fields, StatRow *row)
{
    *row = EMPTY_ROW;
    if (fields->count < 5 || fields->separator == ' ')
        return false;
    size_t last = fields->count - 1;
    if (row_is_time(fields->at[0]))
        row->time = parse_number(fields->at[0]);
    Span scope = fields->at[known(row->time)];
    if (row_is_single_scope(scope) || row_is_group_scope(scope))
        row->scope = scope;
    if ((scope.length && !row->scope.length) || fields->at[last - 2].length ||
        !is_word(fields->at[last]))
        return false;
    if (!fields->at[last - 1].length)
        return row_take_group_title(row, fields->at[last]);
    read_metric(fields, last - 1, row);
    return is_number(fields->at[last - 1]);
}

bool row_from_csv(Span line, StatRow *row)
{
    for (const char *separator = ";\t|,: "; *separator; separator++) {
        Span text = *separator == ' ' ? span_trim(line) : line;
        if (!text.length || !memchr(text.at, *separator, text.length))
            continue;
        Fields fields = {.separator = *separator};
        split(text, &fields);
        if (read_count(&fields, row) || read_lone_metric(&fields, row))
            return true;
    }
    return false;
}
