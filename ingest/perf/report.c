/*
 * The output of `perf report --stdio`: a section for each event or group, and a row per function.
 */
#include "ingest/perf/file_period.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/report_row.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/perf/script_line.h"
#include "ingest/perf/words.h"

#define EVENT_COUNT "Event count (approx.):"
#define MOST_PERCENT 105 /* the most that rounded shares can add up to */
#define WHOLE_PERCENT 99 /* the least that a complete table usually adds up to */
#define LEAST_PERCENT 80 /* the least even with thousands of rows that read 0.00 % */

typedef struct {
    Strings events;
    double samples, weight; /* totals over all its events; missing unless exact */
    double percent;         /* the sum of the rows so far */
    double last_share;
    ReportLayout layout;
    bool is_guessed; /* the layout was guessed, as there is no heading */
    bool has_begun, is_kept;
    bool is_repeat;          /* what follows is another report */
    size_t lines_after_rows; /* blank lines and comments since any other line */
} Section;

static const Section no_section = {
    .samples = NAN, .weight = NAN, .last_share = NAN, .layout.events = 1};

/*
 * Parses a title such as "Samples: 47 of events 'anon group { a, b }'". A rounded count such as 1K
 * is left missing.
 */
static Section section_of(Pool *pool, Span title)
{
    Section section = no_section;
    Span before, names, rest = title;
    span_split(&rest, '\'', &before);
    take_word(&before);
    section.samples = parse_count(take_word(&before));
    if (!span_split(&rest, '\'', &names))
        return section;
    const char *brace = span_find(names, "{ ");
    if (brace && span_ends(names, " }"))
        names = span_between(brace + 1, span_end(names) - 1);
    for (Span name; (name = take_word(&names)).length;)
        PUSH(pool, section.events, span_copy(pool, span_before(name, span_ends(name, ","))));
    section.layout.events = section.events.count ? section.events.count : 1;
    return section;
}

static SampledEvent *event_of(Recording *recording, const Section *section, size_t index)
{
    const char *name = section->events.count ? section->events.items[index] : "";
    /*
     * In a branch report, the event only triggered the reading of the processor's branch stack.
     * What the rows count is taken branches.
     */
    return event_spelled(&recording->events,
                         span_of(section->layout.counts_branches ? "taken-branches" : name));
}

/* Picks the event to read. The totals of a group do not apply to any single event in it. */
static void begin_section(Recording *recording, Section *section)
{
    section->has_begun = true;
    recording->lacks_symbols = !layout_has_field(&section->layout, FIELD_SYMBOL);
    if (section->layout.events > 1)
        section->samples = section->weight = MISSING;
    bool has_periods = known(section->weight) || layout_has_field(&section->layout, FIELD_PERIOD);
    for (size_t i = 0; i < section->layout.events; i++) {
        SampledEvent *event = event_of(recording, section, i);
        event->has_periods = has_periods;
        event->samples = add_known(event->samples, section->samples);
        event->lacks_counts |=
            !known(section->samples) && !layout_has_field(&section->layout, FIELD_SAMPLES);
        event->weight = add_known(event->weight, has_periods ? section->weight : 100);
        if (event_is_kept(&recording->events, event, recording->samples)) {
            section->is_kept = true;
            section->layout.event = i;
            recording->has_only_shares = !has_periods;
        }
    }
}

static void add_row(Recording *recording, const Section *section, const ReportRow *row)
{
    SampledEvent *event = event_of(recording, section, section->layout.event);
    double whole = recording->has_only_shares ? 100 : section->weight;
    double weight = known_or(row->numbers[FIELD_PERIOD], row->numbers[FIELD_SELF] / 100 * whole);
    if (!known(whole))
        event->weight = add_known(event->weight, weight);
    if (!known(section->samples))
        event->samples = add_known(event->samples, row->numbers[FIELD_SAMPLES]);
    Frame code = row->frame;
    /* Rows come by falling share, so a function is idle if its largest row is the idle task's. */
    if (code.is_kernel && is_idle_task(row->command))
        code.category = CATEGORY_IDLE;
    uint32_t frame = samples_frame(recording->samples, code);
    Sample sample = {.thread = recording_thread(recording, MISSING, row->tid, row->command),
                     .frames = &frame,
                     .depth = 1,
                     .weight = weight,
                     .count = row->numbers[FIELD_SAMPLES],
                     .time = MISSING};
    recording_add(recording, &sample, MISSING);
    /* Unresolved addresses may call each other, so their inclusive times cannot be added. */
    if (row->frame.symbol.length)
        samples_add_total(recording->samples, frame, row->numbers[FIELD_CHILDREN] / 100 * whole);
    if (row->command.length && !known(row->tid) && !is_idle_task(row->command))
        recording_note_command(recording, row->command, weight);
}

/*
 * Checks the row's shares, and returns whether the row can be used. perf may count a recursive
 * caller many times, which gives it an impossible share.
 */
static bool check_shares(Recording *recording, ReportRow *row, size_t line)
{
    double self = row->numbers[FIELD_SELF], children = row->numbers[FIELD_CHILDREN];
    if (self > MOST_PERCENT) {
        if (!recording->is_doubted)
            writer_warn(recording->writer, "impossible-shares",
                        "%s:%zu: a share of %.0f %% cannot be true. Such rows are left out, and no "
                        "finding rests on the others. Record again.",
                        recording->name, line, self);
        recording->is_doubted = true;
        return false;
    }
    if (children > MOST_PERCENT) {
        if (intern_is_new(&recording->properties, span_of("impossible children")))
            writer_warn(recording->writer, "impossible-shares",
                        "%s:%zu: a share of %.0f %% with callees cannot be true, so such shares "
                        "are left out. The output of perf script gives the right ones.",
                        recording->name, line, children);
        row->numbers[FIELD_CHILDREN] = MISSING;
    }
    return true;
}

static void note_second_report(Recording *recording, Section *section, const Stream *stream)
{
    section->is_repeat = true;
    writer_warn(recording->writer, "overlapping-rows",
                "%s:%zu: a second report seems to start here, and only the first was read. Give "
                "each report a file of its own.",
                recording->name, stream_line_number(stream));
}

/*
 * Whether the row starts a second report that has no title. The shares then add up to well over
 * 100 %. In a table without a heading, a share that is larger than the one above it is enough.
 */
static bool starts_again(Section *section, const ReportRow *row)
{
    bool has_children = layout_has_field(&section->layout, FIELD_CHILDREN);
    double share = row->numbers[has_children ? FIELD_CHILDREN : FIELD_SELF];
    bool rises = section->is_guessed && share > section->last_share;
    section->last_share = share;
    return rises || section->percent + row->numbers[FIELD_SELF] > MOST_PERCENT;
}

static void read_row(Recording *recording, Section *section, const Stream *stream, Span line)
{
    ReportRow row;
    if (!section->layout.count) {
        section->is_guessed = guess_report_layout(line, &section->layout);
        if (!section->is_guessed)
            return;
    }
    if (!parse_report_row(line, &section->layout, &row)) {
        if (span_find(line, "% ") && (span_find(line, " [.] ") || span_find(line, " [k] ")))
            recording_count_unread_line(recording, stream_line_number(stream));
        return;
    }
    recording->rows++;
    if (!section->has_begun)
        begin_section(recording, section);
    if (!section->is_kept || !parse_report_row(line, &section->layout, &row) ||
        !check_shares(recording, &row, stream_line_number(stream)))
        return;
    if (starts_again(section, &row)) {
        note_second_report(recording, section, stream);
        return;
    }
    add_row(recording, section, &row);
    section->percent += row.numbers[FIELD_SELF];
}

static void end_section(Recording *recording, const Section *section)
{
    if (!section->is_kept || !(section->percent < LEAST_PERCENT))
        return;
    writer_warn(recording->writer, "missing-rows",
                "%s: the rows add up to only %.1f %%, so the report is cut or filtered. Save all "
                "that `perf report --stdio` prints.",
                recording->name, section->percent);
    writer_flag(recording->writer, MEASURE_LACKS_ROWS);
}

/* A report has one section for each event, so a second section for an event is from another run. */
static bool repeats_event(Interner *titles, Span title)
{
    const char *events = span_find(title, "'");
    return events && !intern_is_new(titles, span_between(events, span_end(title)));
}

static void read_line(Recording *recording, Section *section, Interner *titles,
                      const Stream *stream, Span line)
{
    bool is_comment = span_starts(line, "#");
    Span text = span_trim(span_after(line, is_comment));
    const char *count = span_find(text, EVENT_COUNT);
    section->lines_after_rows = is_comment || !text.length ? section->lines_after_rows + 1 : 0;
    if (span_starts(text, "Samples:")) {
        if (repeats_event(titles, text)) {
            note_second_report(recording, section, stream);
            return;
        }
        end_section(recording, section);
        *section = section_of(recording->writer->pool, text);
    }
    if (count)
        section->weight = parse_count(span_between(count + strlen(EVENT_COUNT), span_end(text)));
    else if (parse_report_heading(line, &section->layout))
        return;
    else if (is_comment)
        recording_read_header(recording, line);
    else
        read_row(recording, section, stream, line);
}

/*
 * Whether the table is truncated. perf ends a table with two blank lines, which tells a filtered
 * report from a truncated one. People also paste just the top rows, and those are accepted if they
 * hold most of the time.
 */
static bool is_cut(const Section *section, bool ends_inside_line)
{
    if (section->is_repeat)
        return false;
    if (!section->has_begun)
        return ends_inside_line;
    double least = ends_inside_line || known(section->weight) ? WHOLE_PERCENT : LEAST_PERCENT;
    return section->is_kept && section->percent < least && section->lines_after_rows < 2;
}

static bool read_file(Recording *recording, Input *file)
{
    Stream *stream = reading_open(recording->reading, file);
    if (!stream)
        return false;
    Section section = no_section;
    Interner titles = {recording->writer->pool};
    for (Span line; !section.is_repeat &&
                    recording_has_room(recording, stream_line_number(stream)) &&
                    stream_line(stream, &line);)
        read_line(recording, &section, &titles, stream, line);
    end_section(recording, &section);
    if (is_cut(&section, !stream_line_is_whole(stream)))
        recording_note_cut(recording, stream_line_number(stream));
    return reading_close(recording->reading, stream);
}

static bool read_bundle(Reading *reading)
{
    static const RecordingFormat format = {
        read_file, "Write it with `perf report --stdio`, or better with: " PERF_SCRIPT_COMMAND};
    return read_recording(reading, reading->writer, &format);
}

static const char *detect(Span head)
{
    ReportLayout layout = {0};
    for (Span line; span_split(&head, '\n', &line);)
        if (span_starts(line, "# " EVENT_COUNT) || parse_report_heading(line, &layout) ||
            guess_report_layout(line, &layout))
            return "report";
    return NULL;
}

const Reader perf_report_reader = {
    .name = "perf-report",
    .description = "the output of perf report --stdio",
    .kind = KIND_SAMPLES,
    .detect = detect,
    .read = read_bundle,
    .joins = rank_file_joins,
    .group_key = rank_file_key,
    .period_of = perf_text_period,
    .yields_to = "perf-script|perf-data",
};
