#include "ingest/perf/report_row.h"

#include "ingest/csv/decimal.h"
#include "ingest/perf/script_line.h"
#include "ingest/perf/words.h"

/* Commands and symbols hold single blanks, and perf puts at least two between columns. */
static Span take_column(Span *rest, char separator)
{
    return take_cell(rest, separator ? (char[]){separator, '\0'} : "  ");
}

static ReportField field_named(Span name)
{
    static const char *const names[] = {"Self",    "Children",    "Samples",       "Period",
                                        "Command", "Pid:Command", "Shared Object", "Symbol"};
    if (span_is(name, "Overhead"))
        return FIELD_SELF;
    if (span_is(name, "Tid:Command"))
        return FIELD_THREAD;
    ReportField field = 0;
    while (field < FIELD_OTHER && !span_is(name, names[field]))
        field++;
    return field;
}

static bool is_branch_column(Span name)
{
    return span_is(name, "Source Symbol") || span_is(name, "Source Shared Object") ||
           span_is(name, "Target Symbol") || span_is(name, "Target Shared Object");
}

bool layout_has_field(const ReportLayout *layout, ReportField field)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->fields[i] == field)
            return true;
    return false;
}

/* A branch counts for the function that it leaves, unless the report shows only its target. */
static ReportField branch_field(const ReportLayout *layout, Span name)
{
    bool is_target = span_is(take_word(&name), "Target");
    ReportField field = field_named(span_trim(name));
    bool has_source = layout_has_field(layout, FIELD_SYMBOL) || layout_has_field(layout, field);
    return is_target && has_source ? FIELD_OTHER : field;
}

/* The length of the first column's name, if that column holds numbers; else 0. */
static size_t first_name_length(Span heading)
{
    static const char *const names[] = {"Overhead", "Children", "Samples", "Period"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_starts(heading, names[i]))
            return strlen(names[i]);
    return 0;
}

bool parse_report_heading(Span line, ReportLayout *layout)
{
    Span rest = span_trim(span_starts(line, "#") ? span_after(line, 1) : line);
    size_t length = first_name_length(rest);
    if (!length || rest.length <= length)
        return false;
    ReportLayout found = {.events = layout->events, .event = layout->event};
    if (rest.at[length] != ' ')
        found.separator = rest.at[length];
    bool has_self = false, has_code = false;
    while (rest.length && found.count < REPORT_FIELD_LIMIT) {
        Span name = take_column(&rest, found.separator);
        ReportField field = is_branch_column(name) ? branch_field(&found, name) : field_named(name);
        found.counts_branches |= is_branch_column(name);
        found.fields[found.count++] = field;
        has_self |= field == FIELD_SELF || field == FIELD_PERIOD;
        has_code |= field >= FIELD_COMMAND && field < FIELD_OTHER;
    }
    if (has_self && has_code)
        *layout = found;
    return has_self && has_code;
}

/* The interactive view marks the rows that can be opened. */
static Span without_fold_mark(Span line)
{
    return span_starts(line, "+ ") || span_starts(line, "- ") ? span_after(line, 1) : line;
}

static double percent_of(Span word)
{
    return span_ends(word, "%") ? decimal_parse_ungrouped(span_before(word, 1)) : MISSING;
}

/* A symbol starts with its level: "[.] " for user code, "[k] " for the kernel's. */
static bool is_symbol(Span cell)
{
    return cell.length >= 3 && cell.at[0] == '[' && strchr(".kguH", cell.at[1]) &&
           cell.at[2] == ']';
}

/* With -v, an address and a letter for its origin come first. */
static Span without_address(Span text)
{
    Span rest = text, address = take_word(&rest), origin = take_word(&rest);
    bool is_address = span_starts(address, "0x") || span_is(address, "0");
    return is_address && origin.length == 1 && is_symbol(span_trim(rest)) ? rest : text;
}

bool guess_report_layout(Span line, ReportLayout *layout)
{
    size_t percents = 0, names = 0;
    Span rest = without_fold_mark(line), cell = take_column(&rest, 0);
    for (; known(percent_of(cell)); cell = take_column(&rest, 0))
        percents++;
    for (; cell.length && !is_symbol(cell); cell = take_column(&rest, 0))
        names++;
    if (!cell.length || percents < 1 || percents > 2 || names > 2)
        return false;
    *layout = (ReportLayout){.events = 1};
    if (percents == 2)
        layout->fields[layout->count++] = FIELD_CHILDREN;
    layout->fields[layout->count++] = FIELD_SELF;
    if (names == 2)
        layout->fields[layout->count++] = FIELD_COMMAND;
    if (names > 0)
        layout->fields[layout->count++] = FIELD_OBJECT;
    layout->fields[layout->count++] = FIELD_SYMBOL;
    return true;
}

static bool read_numbers(Span *rest, const ReportLayout *layout, ReportField field, ReportRow *row)
{
    Span cell = layout->separator ? take_column(rest, layout->separator) : *rest;
    for (size_t event = 0; event < layout->events; event++) {
        Span word = take_word(&cell);
        if (event == layout->event)
            row->numbers[field] = field <= FIELD_CHILDREN ? percent_of(word) : parse_count(word);
    }
    if (!layout->separator)
        *rest = cell;
    return row->numbers[field] >= 0 || field == FIELD_CHILDREN; /* Children may be N/A */
}

static bool read_name(Span cell, ReportField field, ReportRow *row)
{
    Span tid;
    if (field == FIELD_THREAD && span_split(&cell, ':', &tid))
        row->tid = parse_number(tid);
    if (field == FIELD_COMMAND || field == FIELD_THREAD)
        row->command = cell;
    if (field == FIELD_OBJECT)
        set_perf_object(&row->frame, cell);
    if (field != FIELD_SYMBOL)
        return cell.length || field == FIELD_OTHER;
    if (!is_symbol(cell))
        return false;
    Span symbol = span_trim(span_after(cell, 3));
    bool is_address = span_starts(symbol, "0x") || span_is(symbol, "0000000000000000");
    row->frame.symbol = is_address ? (Span){0} : symbol;
    row->frame.is_kernel |= cell.at[1] == 'k';
    return true;
}

bool parse_report_row(Span line, const ReportLayout *layout, ReportRow *row)
{
    *row = (ReportRow){{MISSING, MISSING, MISSING, MISSING}, MISSING};
    Span rest = without_fold_mark(line);
    /* Folded call graphs start with a percentage too, but in the first column. */
    if (!span_starts(rest, " ") && layout->fields[layout->count - 1] != FIELD_SYMBOL)
        return false;
    for (size_t i = 0; i < layout->count; i++) {
        ReportField field = layout->fields[i];
        rest = field == FIELD_SYMBOL ? without_address(rest) : rest;
        if (field <= FIELD_PERIOD ? !read_numbers(&rest, layout, field, row)
                                  : !read_name(take_column(&rest, layout->separator), field, row))
            return false;
    }
    return true;
}
