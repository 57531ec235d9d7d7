/* Finds LIKWID's tables among the program's own output, and gathers them into executions. */
#include "ingest/likwid/likwid.h"

#include "ingest/likwid/cells.h"
#include "ingest/likwid/execution.h"

#define TIMELINE_HEADING "# GID"

enum { BLOCK_LIMIT = 10000, EXECUTION_LIMIT = 1000, COLUMN_LIMIT = 100000 };

typedef enum { TABLE_NONE, TABLE_INFO, TABLE_EVENTS, TABLE_METRICS, TABLE_SUMMARY } TableKind;

typedef struct {
    Reading *reading;
    Pool *pool;
    Stream *stream;
    const char *name;
    Cells cells;

    Execution execution;
    Interner titles; /* the regions and groups that the execution has had */
    size_t executions, values;
    const char *next_region; /* likwid-mpirun names it a line before the group */

    TableKind table;
    size_t rules_left, rows_left; /* until the table ends, in text and in CSV */
    size_t damaged_line;          /* the first of the execution, or 0 */
    bool is_timeline;
} Parser;

static bool is_event_heading(const Cells *cells)
{
    return cells->count > 2 && likwid_cell_is(cells, 0, "Event") &&
           likwid_cell_is(cells, 1, "Counter");
}

static bool is_timeline_heading(Span line)
{
    return span_starts(line, TIMELINE_HEADING) && span_find(line, "Total runtime");
}

static const char *detect(Span head)
{
    Pool *pool = pool_new();
    Cells cells = {0};
    const char *variety = NULL;
    for (Span line; !variety && span_split(&head, '\n', &line);) {
        line = span_trim(line);
        if (is_timeline_heading(line))
            variety = "timeline";
        if (!line.length || !strchr("|\"Ee", line.at[0]))
            continue;
        likwid_cells(pool, &cells, line);
        if (is_event_heading(&cells))
            variety = line.at[0] == '|' ? "text" : "csv";
    }
    pool_free(pool);
    return variety;
}

static bool allows(Parser *parser, const char *what, size_t count, size_t limit)
{
    return reading_allows(parser->reading, parser->name, stream_line_number(parser->stream),
                          (SizeLimit){.what = what, .count = count, .limit = limit});
}

static void note_damage(Parser *parser)
{
    if (!parser->damaged_line)
        parser->damaged_line = stream_line_number(parser->stream);
}

static Block *open_block(Parser *parser)
{
    return parser->execution.blocks.count ? &LAST(parser->execution.blocks) : NULL;
}

/* The program may print a line that looks like a title, and then no table follows. */
static void drop_empty_block(Parser *parser)
{
    if (open_block(parser) && !open_block(parser)->columns.count)
        parser->execution.blocks.count--;
}

/* Stores the execution so far, if it has a table, and gives its writer; else NULL. */
static Writer *finish_execution(Parser *parser)
{
    drop_empty_block(parser);
    if (!parser->execution.blocks.count ||
        !allows(parser, "executions", parser->executions + 1, EXECUTION_LIMIT))
        return NULL;
    Writer *writer =
        parser->executions++ ? reading_add_source(parser->reading) : parser->reading->writer;
    likwid_write(writer, &parser->execution, parser->name);
    if (parser->damaged_line)
        writer_incomplete(writer, INCOMPLETE_DAMAGED,
                          "%s:%zu: a table of LIKWID is damaged here, and a row is left out. Keep "
                          "other output away from it with likwid-perfctr -o FILE.txt.",
                          parser->name, parser->damaged_line);
    parser->damaged_line = 0;
    parser->execution.blocks.count = 0;
    parser->titles = (Interner){parser->pool};
    return writer;
}

/* A region and group that recur belong to another execution, which was appended to the file. */
static void start_block(Parser *parser, const char *region, Span number, const char *group)
{
    if (parser->rules_left || parser->rows_left)
        note_damage(parser);
    parser->rules_left = parser->rows_left = 0;
    drop_empty_block(parser);
    Span title = span_of(
        pool_printf(parser->pool, "%s %s", span_copy(parser->pool, number), region ? region : ""));
    if (intern_find(&parser->titles, title) != NOT_FOUND)
        finish_execution(parser);
    intern(&parser->titles, title);
    PUSH(parser->pool, parser->execution.blocks, (Block){.region = region, .group = group});
    allows(parser, "regions and groups", parser->execution.blocks.count, BLOCK_LIMIT);
    parser->table = TABLE_NONE;
    parser->next_region = NULL;
}

static bool take_prefix(Span *text, const char *prefix)
{
    bool has_it = span_starts(*text, prefix);
    if (has_it)
        *text = span_trim(span_after(*text, strlen(prefix)));
    return has_it;
}

static Span take_digits(Span *text)
{
    Span digits = {text->at, leading_digits(*text)};
    *text = span_after(*text, digits.length);
    return digits;
}

/* "Group 1: MEM_DP", or "Region NAME, Group 1: MEM_DP". */
static void read_text_title(Parser *parser, Span line)
{
    const char *comma = span_find(line, ", Group "), *region = NULL;
    if (comma && take_prefix(&line, "Region ") && line.at < comma) {
        region = span_copy(parser->pool, span_between(line.at, comma));
        line = span_between(comma + strlen(", "), span_end(line));
    }
    Span number = take_prefix(&line, "Group ") ? take_digits(&line) : (Span){0};
    if (number.length && take_prefix(&line, ":") && line.length && !span_find(line, " "))
        start_block(parser, region, number, span_copy(parser->pool, line));
}

/* "TABLE,Group 1 Raw,MEM_DP,6", with "Region NAME" after the first cell for a region. */
static void read_csv_title(Parser *parser)
{
    const Span *cells = parser->cells.items;
    size_t count = parser->cells.count;
    Span kind = cells[count - 3];
    int64_t rows = 0;
    if (!take_prefix(&kind, "Group ") || !parse_integer(cells[count - 1], &rows) || rows < 0)
        return;
    Span number = take_digits(&kind);
    Span region = count > 4 ? span_between(cells[1].at, span_end(cells[count - 4])) : span_of("");
    if (span_is(kind, " Raw"))
        start_block(parser,
                    take_prefix(&region, "Region ") ? span_copy(parser->pool, region) : NULL,
                    number, span_copy(parser->pool, cells[count - 2]));
    if (parser->rows_left)
        note_damage(parser);
    parser->table = TABLE_NONE;
    parser->rows_left = (size_t)rows;
}

/* A spreadsheet may have turned the decimal point into a comma. LIKWID never groups digits. */
static double number_in(Pool *pool, Span cell)
{
    if (!span_find(cell, ","))
        return parse_amount(cell);
    char *text = span_copy(pool, cell);
    text[span_find(cell, ",") - cell.at] = '.';
    return parse_amount(span_of(text));
}

/* The line with the CPU's name, type or clock, or with the region or group of likwid-mpirun. */
static void read_labelled(Parser *parser, Span line)
{
    Execution *execution = &parser->execution;
    const Cells *cells = &parser->cells;
    Span label = cells->items[0], value = cells->count > 1 ? cells->items[1] : span_of("");
    const char *colon = span_find(label, ": ");
    if (colon) {
        label = span_between(label.at, colon + 1);
        value = span_trim(span_between(colon + 1, span_end(line)));
    }
    label.length -= span_ends(label, ":");
    if (span_is(label, "CPU name"))
        execution->cpu_name = span_copy(parser->pool, value);
    else if (span_is(label, "CPU type"))
        execution->cpu_type = span_copy(parser->pool, value);
    else if (span_is(label, "CPU clock") && span_ends(value, "GHz"))
        execution->nominal_hertz =
            1e9 * number_in(parser->pool, (Span){value.at, value.length - strlen("GHz")});
    else if (span_is(label, "Region") && value.length)
        parser->next_region = span_copy(parser->pool, value);
    else if (span_is(label, "Group") && is_digits(value))
        start_block(parser, parser->next_region, value, NULL);
}

/* The cells before the values: a row's name and, for an event, its register. */
static size_t name_cells(TableKind table)
{
    return table == TABLE_EVENTS ? 2 : 1;
}

static TableKind heading_kind(const Cells *cells)
{
    if (is_event_heading(cells))
        return TABLE_EVENTS;
    if (cells->count > 1 && likwid_cell_is(cells, 0, "Metric"))
        return TABLE_METRICS;
    return cells->count > 1 && likwid_cell_is(cells, 0, "Region Info") ? TABLE_INFO : TABLE_NONE;
}

static void open_table(Parser *parser, TableKind table, bool is_text)
{
    const Cells *cells = &parser->cells;
    size_t first = name_cells(table);
    Block *block = open_block(parser);
    bool is_summary = likwid_cell_is(cells, first, "Sum");
    if (table == TABLE_METRICS &&
        (!block || !block->events.count || (block->has_metrics && !is_summary)))
        return; /* It is a table of the program's own. */
    if (is_summary) {
        table = TABLE_SUMMARY;
    } else if (table != TABLE_METRICS && (!block || block->events.count)) {
        start_block(parser, NULL, span_of("1"), NULL); /* The table was copied without its title. */
    }
    parser->table = table;
    parser->rules_left = is_text ? 2 : 0;
    if (table == TABLE_SUMMARY || !allows(parser, "columns", cells->count, COLUMN_LIMIT))
        return;
    block = open_block(parser);
    block->has_metrics |= table == TABLE_METRICS;
    if (!block->columns.count)
        for (size_t i = first; i < cells->count; i++)
            PUSH(parser->pool, block->columns, span_copy(parser->pool, cells->items[i]));
}

/* Releases and processors differ in where they put brackets, so names are compared without. */
static BlockFigure figure_named(Span name)
{
    static const char *const names[FIGURE_COUNT] = {
        [FIGURE_CALLS] = "call count|Region calls",
        [FIGURE_MARKER_SECONDS] = "RDTSC Runtime s",
        [FIGURE_SECONDS] = "Runtime (RDTSC) s",
        [FIGURE_MFLOPS] = "MFLOP/s|MFlops/s|FP rate MFLOP/s",
        [FIGURE_DOUBLE_MFLOPS] = "DP MFLOP/s",
        [FIGURE_SINGLE_MFLOPS] = "SP MFLOP/s",
        [FIGURE_PACKED_MUOPS] = "Packed MUOPS/s",
        [FIGURE_SCALAR_MUOPS] = "Scalar MUOPS/s",
        [FIGURE_MEMORY_MBYTES] = "Memory bandwidth MBytes/s|Memory bandwidth MByte/s",
        [FIGURE_CLOCK_MHZ] = "Clock MHz",
    };
    char bare[64] = "";
    for (size_t from = 0, to = 0; from < name.length && to + 1 < sizeof bare; from++)
        if (name.at[from] != '[' && name.at[from] != ']')
            bare[to++] = name.at[from];
    BlockFigure figure = 0;
    while (figure < FIGURE_COUNT && !matches_any(bare, names[figure]))
        figure++;
    return figure;
}

static double *read_values(Parser *parser, size_t count)
{
    const Span *cells = parser->cells.items + name_cells(parser->table);
    double *values = NEW_ARRAY(parser->pool, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = number_in(parser->pool, cells[i]);
        if (!known(values[i]) && !matches_any(span_copy(parser->pool, cells[i]), "-*|nan|inf|nil"))
            note_damage(parser);
    }
    parser->values += count;
    allows(parser, "values", parser->values, ROW_COUNT_LIMIT);
    return values;
}

static bool is_socket_register(const Parser *parser)
{
    return matches_any(span_copy(parser->pool, parser->cells.items[1]), "PWR*|*BOX*|DFC*|UMC*");
}

/* No figure of the report rests on these rows, so a damaged one is only passed over. */
static void keep_metric(Parser *parser)
{
    Block *block = open_block(parser);
    if (parser->cells.count != 1 + block->columns.count || !stream_line_is_whole(parser->stream))
        return;
    double *values = NEW_ARRAY(parser->pool, double, block->columns.count);
    for (size_t i = 0; i < block->columns.count; i++)
        values[i] = number_in(parser->pool, parser->cells.items[1 + i]);
    PUSH(parser->pool, block->metrics,
         (BlockMetric){.name = span_copy(parser->pool, parser->cells.items[0]), .values = values});
    parser->values += block->columns.count;
    allows(parser, "values", parser->values, ROW_COUNT_LIMIT);
}

static void read_row(Parser *parser, Span line)
{
    Span name = parser->cells.items[0];
    BlockFigure figure = figure_named(name);
    bool is_event = parser->table == TABLE_EVENTS && figure == FIGURE_COUNT;
    bool is_wanted = parser->table != TABLE_SUMMARY && (is_event || figure < FIGURE_COUNT);
    if (is_wanted && !stream_line_is_whole(parser->stream) &&
        span_end(LAST(parser->cells)) == span_end(line))
        return; /* The file may end inside the row's last number. */
    parser->rows_left -= parser->rows_left && parser->table != TABLE_INFO;
    if (!is_wanted && parser->table == TABLE_METRICS)
        keep_metric(parser);
    if (!is_wanted)
        return;
    Block *block = open_block(parser);
    if (parser->cells.count != name_cells(parser->table) + block->columns.count) {
        if (stream_line_is_whole(parser->stream))
            note_damage(parser);
        return;
    }
    double *values = read_values(parser, block->columns.count);
    if (figure == FIGURE_SECONDS && parser->table == TABLE_EVENTS)
        figure = FIGURE_MARKER_SECONDS;
    if (is_event)
        PUSH(parser->pool, block->events,
             (BlockEvent){.name = span_copy(parser->pool, name),
                          .counts = values,
                          .is_of_socket = is_socket_register(parser)});
    else
        block->figures[figure] = values;
}

/* The CSV of an older likwid-mpirun does not say how many rows a table has. */
static bool is_csv_row(Parser *parser)
{
    if (parser->rows_left || parser->table == TABLE_SUMMARY)
        return parser->rows_left > 0;
    const Block *block = open_block(parser);
    return !block->group && !likwid_cell_is(&parser->cells, 0, "Region") &&
           !likwid_cell_is(&parser->cells, 0, "Group") &&
           parser->cells.count == name_cells(parser->table) + block->columns.count;
}

static void read_line(Parser *parser, Span line)
{
    const Cells *cells = &parser->cells;
    bool is_text = span_starts(line, "|");
    parser->is_timeline |= is_timeline_heading(line);
    if (span_starts(line, "+-")) {
        if (parser->rules_left && !--parser->rules_left)
            parser->table = TABLE_NONE;
        return;
    }
    likwid_cells(parser->pool, &parser->cells, line);
    if (!cells->count)
        return;
    if (heading_kind(cells) != TABLE_NONE) {
        open_table(parser, heading_kind(cells), is_text);
    } else if (cells->count >= 4 && likwid_cell_is(cells, 0, "TABLE")) {
        read_csv_title(parser);
    } else if (parser->table != TABLE_NONE && (parser->rules_left ? is_text : is_csv_row(parser))) {
        read_row(parser, line);
    } else if (!is_text) {
        read_text_title(parser, line);
        read_labelled(parser, line);
    }
}

/* Only a custom set of events has no table of metrics. */
static bool ends_early(Parser *parser)
{
    const Block *block = open_block(parser);
    return parser->rules_left || parser->rows_left || parser->next_region ||
           (block && block->group && !block->has_metrics && !matches_any(block->group, "Custom")) ||
           (block && !block->events.count);
}

static bool read_output(Reading *reading)
{
    Input *file = &reading->bundle->files.items[0];
    Parser parser = {.reading = reading,
                     .pool = reading->pool,
                     .stream = reading_open(reading, file),
                     .name = file->name,
                     .execution = {.nominal_hertz = MISSING},
                     .titles = {reading->pool}};
    if (!parser.stream)
        return false;
    for (Span line; !failed(reading->error) && stream_line(parser.stream, &line);)
        read_line(&parser, span_trim(line));
    bool is_cut = ends_early(&parser);
    Writer *last = failed(reading->error) ? NULL : finish_execution(&parser);
    if (is_cut && parser.executions)
        writer_incomplete(last ? last : reading->writer, INCOMPLETE_TRUNCATED,
                          "%s:%zu: the file ends inside LIKWID's tables, so figures or regions "
                          "are missing. Copy the whole file, or measure again.",
                          file->name, stream_line_number(parser.stream));
    if (!parser.executions && !failed(reading->error))
        fail(reading->error, "%s %s", file->name,
             parser.is_timeline
                 ? "is from LIKWID's timeline mode, which prints no totals. Measure without -t."
                 : "has no table of LIKWID's events. Measure with likwid-perfctr -g GROUP.");
    return reading_close(reading, parser.stream) && !failed(reading->error);
}

const Reader likwid_reader = {
    .name = "likwid",
    .description = "likwid-perfctr or likwid-mpirun, as text or CSV",
    .kind = KIND_COUNTERS,
    .detect = detect,
    .landmarks = (const char *const[]){" Counter |", "Event,Counter,", TIMELINE_HEADING, NULL},
    .read = read_output,
};
