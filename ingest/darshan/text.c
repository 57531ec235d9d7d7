/* The output of darshan-parser: comments about the job, and then a row for each counter. */
#include "base/word.h"
#include "ingest/darshan/darshan.h"
#include "ingest/darshan/job.h"

#define OPENING "# darshan log version:"
#define TOTAL "total_"

typedef enum { MODULE_ABSENT, MODULE_ANNOUNCED, MODULE_READ } ModuleState;

typedef struct {
    DarshanJob job;
    Interner counter_names;
    LIST(const DarshanCounter *) counters; /* the first entry of each name */
    ModuleState modules[INTERFACE_COUNT];
    bool has_overflowed[INTERFACE_COUNT], has_daos;
    size_t bad_lines, first_bad_line;
    bool is_cut;

    /* The record whose rows are being read. Its file is NULL if they are totals. */
    bool has_record, is_sound;
    FileRecord record;
    LoggedFile *file;
    bool *has_counter; /* by name */

    double stripe_bytes; /* from the row before a stripe count */
} Parser;

static bool opens_log(Span line)
{
    return span_starts(span_trim(line), OPENING);
}

static const char *detect(Span head)
{
    for (Span line; span_split(&head, '\n', &line);)
        if (opens_log(line))
            return "text";
    return NULL;
}

static bool take_prefix(Span *text, const char *prefix)
{
    if (!span_starts(*text, prefix))
        return false;
    *text = span_trim(span_after(*text, strlen(prefix)));
    return true;
}

/* Text that was copied from a terminal has blanks where darshan-parser put tabs. */
static Span take_last_field(Span *text)
{
    char separator = text->length && memchr(text->at, '\t', text->length) ? '\t' : ' ';
    size_t start = text->length;
    while (start && text->at[start - 1] != separator)
        start--;
    Span field = span_after(*text, start);
    *text = span_trim((Span){text->at, start});
    return field;
}

static Parser *parser_new(Reading *reading, Writer *writer)
{
    Pool *pool = reading->pool;
    Parser *parser = NEW(pool, Parser);
    *parser = (Parser){.job = darshan_job(reading, writer), .counter_names = {.pool = pool}};
    for (const DarshanCounter *counter = darshan_counters; counter->name; counter++)
        if (intern_is_new(&parser->counter_names, span_of(counter->name)))
            PUSH(pool, parser->counters, counter);
    parser->has_counter = NEW_ARRAY(pool, bool, parser->counters.count);
    return parser;
}

/* Takes "POSIX_" or the like off a counter's name. INTERFACE_COUNT for any other module. */
static Interface take_interface(Span *name)
{
    return take_prefix(name, "POSIX_")   ? INTERFACE_POSIX
           : take_prefix(name, "MPIIO_") ? INTERFACE_MPIIO
           : take_prefix(name, "STDIO_") ? INTERFACE_STDIO
                                         : INTERFACE_COUNT;
}

/* A record's times are among its last rows, so one that lacks any of them was cut. */
static void end_record(Parser *parser)
{
    if (!parser->has_record)
        return;
    static const char *const times[] = {"F_READ_TIME", "F_WRITE_TIME", "F_META_TIME"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        parser->is_cut |=
            !parser->has_counter[intern_find(&parser->counter_names, span_of(times[i]))];
    darshan_add(&parser->job, parser->file, parser->record, parser->is_sound);
    parser->modules[parser->record.interface] = MODULE_READ;
    parser->has_record = false;
    memset(parser->has_counter, 0, parser->counters.count * sizeof *parser->has_counter);
}

typedef struct {
    LoggedFile *file;
    int64_t rank;
    Span counter, value;
} Row;

static void add_counter(Parser *parser, Interface interface, Row row)
{
    size_t number = intern_find(&parser->counter_names, row.counter);
    if (number >= parser->counters.count)
        return;
    if (parser->has_counter[number] || parser->file != row.file ||
        parser->record.rank != row.rank || parser->record.interface != interface)
        end_record(parser);
    if (!parser->has_record) {
        parser->has_record = parser->is_sound = true;
        parser->record = darshan_record(interface, row.rank);
        parser->file = row.file;
    }
    parser->has_counter[number] = true;
    const DarshanCounter *first = parser->counters.items[number];
    for (const DarshanCounter *counter = first; same(counter->name, first->name); counter++)
        parser->is_sound &= darshan_count(&parser->record, counter, parse_number(row.value));
}

/* Older releases call the count LUSTRE_STRIPE_WIDTH, and know no components. */
static void add_striping(Parser *parser, Row row)
{
    if (span_ends(row.counter, "_STRIPE_SIZE"))
        parser->stripe_bytes = parse_amount(row.value);
    if (span_ends(row.counter, "_STRIPE_COUNT") || span_ends(row.counter, "_STRIPE_WIDTH"))
        darshan_stripe(row.file, parse_amount(row.value), parser->stripe_bytes);
}

/* A record id takes all 64 bits, and some releases print it with a sign. */
static bool parse_id(Span text, uint64_t *id)
{
    bool is_negative = take_prefix(&text, "-");
    *id = 0;
    for (size_t i = 0; i < leading_digits(text); i++)
        *id = *id * 10 + (uint64_t)(text.at[i] - '0');
    *id = is_negative ? 0 - *id : *id;
    return is_digits(text);
}

/* False if it is a row of a module that is read, but not a whole one. */
static bool parse_row(Parser *parser, Span line)
{
    Span module = take_word(&line);
    bool is_lustre = span_is(module, "LUSTRE");
    if (!is_lustre && !span_is(module, "POSIX") && !span_is(module, "MPI-IO") &&
        !span_is(module, "STDIO"))
        return true;
    Row row = {0};
    uint64_t id;
    if (!parse_integer(take_word(&line), &row.rank) || !parse_id(take_word(&line), &id))
        return false;
    row.counter = take_word(&line);
    row.value = take_word(&line);
    line = span_trim(line);
    if (!line.length)
        return false;
    row.file = darshan_file(&parser->job, id, (Span){0});
    if (!row.file->path) {
        Span type = take_last_field(&line), mount = take_last_field(&line);
        files_mount(parser->job.files, mount, type);
        darshan_file(&parser->job, id, line);
    }
    Interface interface = take_interface(&row.counter);
    if (is_lustre)
        add_striping(parser, row);
    else if (interface < INTERFACE_COUNT)
        add_counter(parser, interface, row);
    return true;
}

static void parse_total(Parser *parser, Span line)
{
    Interface interface = take_interface(&line);
    Span name;
    if (interface < INTERFACE_COUNT && span_split(&line, ':', &name))
        add_counter(parser, interface, (Row){.rank = ALL_RANKS, .counter = name, .value = line});
}

static void parse_module_comment(Parser *parser, Span comment)
{
    parser->has_daos |= span_starts(comment, "DFS module:") || span_starts(comment, "DAOS module:");
    bool tells_overflow = span_find(comment, " module contains incomplete data");
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++) {
        const char *module = darshan_module_name(interface);
        Span rest = comment;
        if (take_prefix(&rest, module) && span_starts(rest, "module:"))
            parser->modules[interface] = MODULE_ANNOUNCED;
        parser->has_overflowed[interface] |= tells_overflow && span_find(comment, module);
    }
}

static void parse_comment(Parser *parser, Span comment)
{
    DarshanJob *job = &parser->job;
    const struct {
        const char *label;
        double *figure;
    } figures[] = {{"uid:", &job->uid},        {"jobid:", &job->id},
                   {"nprocs:", &job->ranks},   {"start_time:", &job->started},
                   {"end_time:", &job->ended}, {"run time:", &job->wall_seconds}};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (!known(*figures[i].figure) && take_prefix(&comment, figures[i].label))
            *figures[i].figure = parse_amount(comment);
    if (!job->command && take_prefix(&comment, "exe:")) {
        job->command = span_copy(job->writer->pool, comment);
    } else if (!job->release && take_prefix(&comment, "metadata: lib_ver =")) {
        job->release = span_copy(job->writer->pool, comment);
    } else if (take_prefix(&comment, "mount entry:")) {
        Span type = take_last_field(&comment);
        files_mount(job->files, comment, type);
    } else {
        parse_module_comment(parser, comment);
    }
}

static void parse_line(Parser *parser, Span line, size_t number)
{
    if (take_prefix(&line, "#"))
        parse_comment(parser, line);
    else if (take_prefix(&line, TOTAL))
        parse_total(parser, line);
    else if (!parse_row(parser, line) && !parser->bad_lines++)
        parser->first_bad_line = number;
}

static void warn_of_gaps(Parser *parser, size_t line)
{
    DarshanJob *job = &parser->job;
    const char *missing = NULL;
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++) {
        if (parser->has_overflowed[interface])
            darshan_overflowed(job, interface);
        if (parser->modules[interface] == MODULE_ANNOUNCED && !missing)
            missing = darshan_module_name(interface);
    }
    if (parser->has_daos)
        darshan_lacks_daos(job);
    if (parser->bad_lines)
        darshan_lacks(job, INCOMPLETE_DAMAGED,
                      ":%zu: left out %zu damaged line%s, of which this is the first. Run "
                      "darshan-parser again, or name the binary log.",
                      parser->first_bad_line, parser->bad_lines, parser->bad_lines == 1 ? "" : "s");
    if (missing)
        darshan_lacks(job, INCOMPLETE_TRUNCATED,
                      ":%zu: the text ends without the log's %s counters. Name the binary log, or "
                      "the whole output of darshan-parser --base --show-incomplete.",
                      line, missing);
    else if (parser->is_cut)
        darshan_lacks(job, INCOMPLETE_TRUNCATED,
                      ":%zu: the text breaks off or lacks rows, so the totals may be too low. Run "
                      "darshan-parser again, or name the binary log.",
                      line);
}

static bool finish(Parser *parser, size_t line)
{
    if (!darshan_check_ranks(&parser->job))
        return false;
    end_record(parser);
    warn_of_gaps(parser, line);
    darshan_finish(&parser->job);
    return true;
}

/* A file may hold the text of several logs. Returns NULL if this one cannot be read. */
static Parser *start_log(Reading *reading, Parser *previous, Span line, size_t number)
{
    if (previous && !finish(previous, number))
        return NULL;
    Parser *parser = parser_new(reading, previous ? reading_add_source(reading) : reading->writer);
    take_prefix(&line, OPENING);
    double format = parse_number(line);
    parser->job.has_whole_seconds = format < 3.405;
    if (format >= 3)
        return parser;
    fail(reading->error, "%s:%zu: this is not a log of Darshan 3. Record with a later Darshan.",
         parser->job.name, number);
    return NULL;
}

static bool read_logs(Reading *reading, Stream *stream)
{
    enum { LOG_LIMIT = 10000 };
    const char *name = reading->bundle->files.items[0].name;
    SizeLimit logs = {.what = "logs", .limit = LOG_LIMIT};
    Parser *parser = NULL;
    for (Span line; stream_line(stream, &line);) {
        size_t number = stream_line_number(stream);
        line = span_trim(line);
        if (opens_log(line)) {
            logs.count++;
            parser = start_log(reading, parser, line, number);
            if (!parser || !reading_allows(reading, name, number, logs))
                return false;
        } else if (parser && !stream_line_is_whole(stream)) {
            parser->is_cut |= line.length > 0; /* Its figure may have lost digits. */
        } else if (parser) {
            parse_line(parser, line, number);
            if (!reading_allows(reading, name, number, darshan_passed_limit(&parser->job)))
                return false;
        }
    }
    if (!parser)
        return fail(reading->error, "%s is not the output of darshan-parser: no line says \"%s\".",
                    name, OPENING);
    return finish(parser, stream_line_number(stream));
}

static bool read_file(Reading *reading)
{
    Stream *stream = reading_open(reading, &reading->bundle->files.items[0]);
    if (!stream)
        return false;
    bool read = read_logs(reading, stream);
    return reading_close(reading, stream) && read;
}

const Reader darshan_text_reader = {
    .name = "darshan-text",
    .description = "output of darshan-parser",
    .kind = KIND_IO,
    .detect = detect,
    .read = read_file,
};
