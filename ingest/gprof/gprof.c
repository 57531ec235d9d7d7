#include "ingest/gprof/gprof.h"

#include "store/write/samples/samples.h"

#define PERIOD_LINE "Each sample counts as "
#define GRANULARITY_LINE "granularity: each sample hit covers"
#define FLAT_HEADING "seconds   seconds    calls"
#define NANOSECONDS 1e9 /* in a second; they are the weights of every clock's samples */

enum { LISTING_LIMIT = 1000 };

typedef enum { OUTSIDE, BEFORE_ROWS, IN_FLAT_PROFILE, IN_GRAPH } Section;

typedef struct {
    const char *name, *file; /* the file may be NULL */
    int64_t line;
    double seconds, calls, total;
} Row;

typedef LIST(Row) Rows;

typedef struct {
    Reading *reading;
    const char *name;
    Stream *stream;
    Interner *written; /* a key for each listing of the file so far */
    Section section;
    Rows flat, graph;
    double period;           /* the seconds of one sample */
    double listed_percent;   /* of the flat profile's rows, summed */
    double rounding_percent; /* that they may have lost in all */
    bool is_entry_open;      /* the graph's last entry has not had its line of dashes */
    size_t damaged_line;     /* the first row that could not be read, or 0 */
} Listing;

static bool is_graph_heading(Span line)
{
    return span_starts(line, "index") && span_find(line, "% time") && span_find(line, "children");
}

/* The second line of the flat profile's heading. */
static bool is_flat_heading(Span line)
{
    return span_starts(line, "time ") && span_find(line, FLAT_HEADING) && span_ends(line, "name");
}

static const char *detect(Span head)
{
    if (span_find(head, "\n" PERIOD_LINE) && span_find(head, "cumulative"))
        return "flat profile";
    /* The BSD layout, which -T prints too, has no period. Neither has a table that was pasted. */
    if (span_find(head, FLAT_HEADING) && span_find(head, "cumulative"))
        return "flat profile";
    for (Span line; span_split(&head, '\n', &line);)
        if (is_graph_heading(line))
            return "call graph";
    return NULL;
}

static Span first_word(Span text)
{
    size_t length = 0;
    while (length < text.length && !is_ascii_space(text.at[length]))
        length++;
    return (Span){text.at, length};
}

/* Takes the next word off `rest` if it is a number, or "1+200" for calls and recursive calls. */
static double take_number(Span *rest)
{
    Span word = first_word(*rest), parts = word, part;
    double sum = word.length ? 0 : MISSING;
    while (word.length && span_split(&parts, '+', &part))
        sum += leading_digits(part) ? parse_amount(part) : MISSING;
    if (known(sum))
        *rest = span_trim(span_after(*rest, word.length));
    return sum;
}

/* Takes an ending such as " <cycle 1>" off a name, and gives what it held. */
static Span take_ending(Span *name, const char *opening, const char *closing)
{
    if (!span_ends(*name, closing))
        return span_of("");
    for (size_t at = name->length; at-- > 0;) {
        Span ending = span_after(*name, at);
        if (span_starts(ending, opening)) {
            *name = span_trim((Span){name->at, at});
            return span_between(ending.at + strlen(opening), span_end(ending) - strlen(closing));
        }
    }
    return span_of("");
}

/* The BSD layout ends a name with its number in the call graph: "solve [3]" or "mcount (41)". */
static Span without_index(Span name)
{
    Span bare = name;
    if (is_digits(take_ending(&bare, " [", "]")))
        return bare;
    bare = name;
    return is_digits(take_ending(&bare, " (", ")")) ? bare : name;
}

/* With -l, a row is one source line: "solve (grid.c:12 @ 4011c9)". */
static void name_row(Listing *listing, Row *row, Span name)
{
    take_ending(&name, " <cycle ", ">");
    Span function = name, place = take_ending(&function, " (", ")"), file;
    if (span_find(place, " @ ") && span_split(&place, ':', &file)) {
        name = function;
        if (parse_integer(first_word(place), &row->line))
            row->file = span_copy(listing->reading->pool, file);
    }
    row->name = span_copy(listing->reading->pool, name);
}

static bool read_flat_row(Listing *listing, Span rest)
{
    Span first = first_word(rest);
    bool has_one_decimal = first.length > 1 && first.at[first.length - 2] == '.';
    double percent = take_number(&rest), cumulative = take_number(&rest);
    Row row = {.seconds = take_number(&rest), .total = MISSING};
    row.calls = take_number(&rest);
    /* The times of one call follow, in a unit that varies. */
    for (int column = 0; column < 2 && known(row.calls); column++)
        take_number(&rest);
    if (!known(percent + cumulative + row.seconds) || !rest.length)
        return false;
    name_row(listing, &row, without_index(rest));
    PUSH(listing->reading->pool, listing->flat, row);
    listing->listed_percent += percent;
    listing->rounding_percent += has_one_decimal ? 0.05 : 0.005;
    return true;
}

/* An entry's own line, as in "[3]  64.2  1.97  0.00  101  spin [3]". */
static bool read_graph_row(Listing *listing, Span line)
{
    Span rest = span_trim(span_after(line, first_word(line).length));
    double percent = take_number(&rest);
    Row row = {.seconds = take_number(&rest)};
    row.total = row.seconds + take_number(&rest);
    row.calls = take_number(&rest);
    if (!known(percent + row.total) || !take_ending(&rest, " [", "]").length)
        return false;
    if (!span_starts(rest, "<cycle ")) { /* A cycle as a whole repeats its members' time. */
        name_row(listing, &row, rest);
        PUSH(listing->reading->pool, listing->graph, row);
    }
    return true;
}

/* "... covers 2 byte(s) for 0.33% of 3.07 seconds" gives the period to two digits or so. */
static double period_of_graph(Span line)
{
    const char *share = span_find(line, " for "), *whole = span_find(line, "% of ");
    if (!share || !whole || whole < share + strlen(" for "))
        return MISSING;
    double percent = parse_amount(span_between(share + strlen(" for "), whole));
    Span seconds = first_word(span_between(whole + strlen("% of "), span_end(line)));
    return percent >= 0.1 ? percent / 100 * parse_amount(seconds) : MISSING;
}

static bool read_line(Listing *listing, Span line)
{
    bool is_sound = true;
    if (span_starts(line, PERIOD_LINE)) {
        listing->period = parse_amount(first_word(span_after(line, strlen(PERIOD_LINE))));
        listing->section = BEFORE_ROWS;
    } else if (is_graph_heading(line)) {
        listing->section = IN_GRAPH;
    } else if (span_starts(line, GRANULARITY_LINE)) {
        listing->period = known_or(listing->period, period_of_graph(line));
        listing->section = OUTSIDE;
    } else if (is_flat_heading(line)) {
        listing->section = IN_FLAT_PROFILE;
    } else if (listing->section == BEFORE_ROWS) {
        listing->section = span_ends(line, "name") ? IN_FLAT_PROFILE : BEFORE_ROWS;
    } else if (listing->section == IN_FLAT_PROFILE && line.length) {
        if (leading_digits(line))
            is_sound = stream_line_is_whole(listing->stream)
                           ? read_flat_row(listing, line)
                           : listing->listed_percent > 99 && read_flat_row(listing, line);
        else
            listing->section = OUTSIDE;
    } else if (listing->section == IN_GRAPH) {
        if (span_starts(line, "Index by function") || span_starts(line, "This table describes"))
            listing->section = OUTSIDE;
        else if (span_starts(line, "["))
            is_sound = read_graph_row(listing, line);
        listing->is_entry_open = line.length ? listing->section == IN_GRAPH && line.at[0] != '-'
                                             : listing->is_entry_open;
    }
    if (!is_sound && !listing->damaged_line)
        listing->damaged_line = stream_line_number(listing->stream);
    return reading_allows(listing->reading, listing->name, stream_line_number(listing->stream),
                          (SizeLimit){.what = "functions",
                                      .count = listing->flat.count + listing->graph.count,
                                      .limit = NAME_COUNT_LIMIT});
}

/* Before they are rounded, gprof's percentages add up to about 100. */
static bool lacks_flat_rows(const Listing *listing)
{
    double slack = 1 + listing->rounding_percent;
    return listing->listed_percent > 0 && listing->listed_percent < 100 - slack;
}

static void warn_of_damage(Writer *writer, const Listing *listing)
{
    if (lacks_flat_rows(listing))
        writer_incomplete(writer, INCOMPLETE_TRUNCATED,
                          "%s: the flat profile lists only %.0f %% of the time, so its shares are "
                          "too high. Save all that gprof prints.",
                          listing->name, listing->listed_percent);
    else if (listing->is_entry_open ||
             (listing->damaged_line && !stream_line_is_whole(listing->stream)))
        writer_incomplete(writer, INCOMPLETE_TRUNCATED,
                          "%s:%zu: the listing ends in the middle of an entry. Save all that gprof "
                          "prints.",
                          listing->name, stream_line_number(listing->stream));
    else if (listing->damaged_line)
        writer_incomplete(writer, INCOMPLETE_DAMAGED,
                          "%s:%zu: a row could not be read and was left out. Run gprof again.",
                          listing->name, listing->damaged_line);
}

static Rows rows_of(const Listing *listing)
{
    return listing->flat.count ? listing->flat : listing->graph;
}

static void write_rows(Writer *writer, const Listing *listing)
{
    Samples *samples = samples_new(writer);
    Rows rows = rows_of(listing);
    bool has_time = false;
    EACH (row, rows) {
        uint32_t frame = samples_frame(samples, (Frame){.symbol = span_of(row->name)});
        samples_add(
            samples,
            &(Sample){.frames = &frame,
                      .depth = 1,
                      .line = row->file ? samples_line(samples, span_of(row->file), row->line) : 0,
                      .weight = round(row->seconds * NANOSECONDS),
                      .count = round(ratio(row->seconds, listing->period)),
                      .time = MISSING,
                      .visits = known_or(row->calls, 0)});
        has_time |= row->seconds > 0;
    }
    EACH (row, listing->graph)
        samples_add_total(samples, samples_frame(samples, (Frame){.symbol = span_of(row->name)}),
                          round(row->total * NANOSECONDS));
    samples_finish(samples, (SampleUnit){.seconds_per_weight = has_time ? 1 / NANOSECONDS : MISSING,
                                         .is_time = true,
                                         .lacks_kernel = true});
}

/* A script that appends gprof's output twice repeats a listing, which is then still one run. */
static bool is_repeat(const Listing *listing)
{
    Rows rows = rows_of(listing);
    Text key = text_new(listing->reading->pool);
    EACH (row, rows)
        text_printf(&key, "%s %.2f %.0f\n", row->name, row->seconds, row->calls);
    return !intern_is_new(listing->written, text_span(&key));
}

/* Writes the listing as a run of its own, and empties it for the next. */
static void finish(Listing *listing)
{
    if (rows_of(listing).count && !is_repeat(listing)) {
        Reading *reading = listing->reading;
        Writer *writer =
            listing->written->keys.count > 1 ? reading_add_source(reading) : reading->writer;
        writer->tool = "gprof";
        write_rows(writer, listing);
        writer_flag(writer, MEASURE_LACKS_LIBRARIES);
        writer_flag(writer, MEASURE_SEES_ONLY_EXECUTABLE);
        warn_of_damage(writer, listing);
    }
    *listing = (Listing){.reading = listing->reading,
                         .name = listing->name,
                         .stream = listing->stream,
                         .written = listing->written,
                         .period = MISSING};
}

static bool read_listings(Listing *listing)
{
    for (Span line; stream_line(listing->stream, &line);) {
        line = span_trim(line);
        if (span_starts(line, PERIOD_LINE) || (is_flat_heading(line) && listing->flat.count) ||
            (span_starts(line, GRANULARITY_LINE) && listing->graph.count))
            finish(listing);
        if (!read_line(listing, line) ||
            !reading_allows(listing->reading, listing->name, stream_line_number(listing->stream),
                            (SizeLimit){.what = "listings",
                                        .count = listing->written->keys.count,
                                        .limit = LISTING_LIMIT}))
            return false;
    }
    finish(listing);
    return listing->written->keys.count ||
           fail(listing->reading->error,
                "%s lists no functions. Compile and link with -pg, let the program end normally, "
                "and save all that gprof prints.",
                listing->name);
}

static bool read_file(Reading *reading)
{
    Input *file = &reading->bundle->files.items[0];
    Listing listing = {.reading = reading,
                       .name = file->name,
                       .stream = reading_open(reading, file),
                       .written = &(Interner){.pool = reading->pool},
                       .period = MISSING};
    if (!listing.stream)
        return false;
    bool is_read = read_listings(&listing);
    return reading_close(reading, listing.stream) && is_read;
}

const Reader gprof_reader = {
    .name = "gprof",
    .description = "gprof's flat profile or call graph, as text",
    .kind = KIND_SAMPLES,
    .detect = detect,
    .landmarks = (const char *const[]){PERIOD_LINE, GRANULARITY_LINE, FLAT_HEADING, NULL},
    .read = read_file,
};
