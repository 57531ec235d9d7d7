#include "ingest/perf/stat/blocks.h"

#include "base/path.h"
#include "ingest/perf/stat/failure.h"
#include "ingest/perf/stat/rank_lines.h"
#include "ingest/perf/stat/topdown.h"
#include "ingest/perf/words.h"
#include "store/classify/programs.h"

/* What precedes and follows the rows of one execution. */
typedef struct {
    Execution execution;
    const char *command, *version;
    Span topdown_heading; /* kept until the line below it is read */
    double started;
    bool has_title, has_strays, is_cut;
    double time; /* the end of its last interval */
    size_t last_line;
    StatSource source; /* set once it has a row */
} Block;

typedef struct {
    StatRow row;
    size_t key; /* equal for rows with the same event and scope */
} HeldRow;

typedef struct {
    StatSources *sources;
    Pool *pool;
    const char *name;
    double rank;
    size_t line, executions;
    size_t damaged, first_damaged; /* the number of damaged lines, and the first of them */
    JobFailure failure; /* reported at `failure_line`, and not yet given to an execution */
    size_t failure_line;
    Writer *last_writer; /* that of the execution that ended last */
    Block block;
    LIST(HeldRow) held; /* CSV and JSON rows, until it is clear where their executions end */
    Interner held_keys;
} File;

static Block empty_block(void)
{
    return (Block){{MISSING, MISSING, MISSING, MISSING}, .started = MISSING, .time = MISSING};
}

static StatSource next_source(File *file)
{
    StatSources *sources = file->sources;
    Reading *reading = sources->reading;
    size_t number = reading->options->grouping == GROUP_ONE_RUN ? 0 : file->executions;
    file->executions++;
    if (number == sources->list.count) {
        Writer *writer = number ? reading_add_source(reading) : reading->writer;
        PUSH(reading->pool, sources->list, (StatSource){writer, tally_new(writer)});
    }
    return sources->list.items[number];
}

/* Begins an execution unless one is open. Returns false if there are too many. */
static bool begin_execution(File *file)
{
    Block *block = &file->block;
    if (!block->source.tally && file->executions <= STAT_EXECUTION_LIMIT) {
        block->source = next_source(file);
        tally_begin(block->source.tally, file->rank);
    }
    return block->source.tally != NULL;
}

static void add_row(File *file, const StatRow *row)
{
    Block *block = &file->block;
    if (row->event.length ? !begin_execution(file) : !block->source.tally)
        return;
    tally_add(block->source.tally, row);
    block->last_line = file->line;
}

static void describe(Writer *writer, const Block *block)
{
    writer->started = fmin(writer->started, block->started);
    if (!writer->tool || block->version)
        writer->tool =
            pool_printf(writer->pool, "perf stat%s", block->version ? block->version : "");
    if (writer->command || !block->command)
        return;
    writer->command = block->command;
    Span program = {block->command, strcspn(block->command, " ")};
    const char *name = path_base(span_copy(writer->pool, program));
    ProgramRole role = program_role(name);
    writer->app = role == PROGRAM_LAUNCHER || role == PROGRAM_WRAPPER ? NULL : name;
}

/* `command` is that of the execution which `writer` stores. It may be NULL. */
static void record_failure(File *file, Writer *writer, const char *command)
{
    if (job_failure_is_of(file->failure, command))
        writer_incomplete(writer, INCOMPLETE_FAILED,
                          "%s:%zu: the program did not run to its end (%s). Look at that line, "
                          "and run it again.",
                          file->name, file->failure_line, file->failure.what);
    file->failure = (JobFailure){NULL};
}

static void end_execution(File *file)
{
    Block *block = &file->block;
    if (!block->source.tally)
        return;
    tally_end(block->source.tally, block->execution);
    describe(block->source.writer, block);
    record_failure(file, block->source.writer, block->command);
    file->last_writer = block->source.writer;
    block->source = (StatSource){0};
}

/*
 * Output that was appended with 2>> has no separator between executions, and one execution may
 * count an event twice. So a new execution begins only where the whole list of events repeats.
 */
static size_t rows_per_execution(const File *file)
{
    const HeldRow *rows = file->held.items;
    size_t count = file->held.count, period = 1;
    for (size_t i = 1; i < count; i++)
        if (rows[i].key != rows[i % period].key)
            period = rows[i].key == rows[0].key ? i : i + 1;
    return period * 2 > count && count - period < 2 ? count : period;
}

static void warn_if_cut(const File *file)
{
    const Block *block = &file->block;
    bool lacks_end = block->has_title && !known(block->execution.wall) && !known(block->time);
    if (block->source.writer && (block->is_cut || lacks_end))
        writer_incomplete(
            block->source.writer, INCOMPLETE_TRUNCATED,
            "%s:%zu: the counters break off here, so some may be missing. Copy all of "
            "perf's output, or let it write a file with -o.",
            file->name, block->last_line);
}

/* With --null, --metric-only or --topdown by core, only the times can be read. */
static void keep_lone_times(File *file)
{
    Block *block = &file->block;
    if (!block->source.tally && known(block->execution.wall) && begin_execution(file) &&
        block->has_strays)
        writer_warn(block->source.writer, "no-counts",
                    "%s: only the times can be read, as there are no counts. Run perf stat without "
                    "--metric-only, and with -M TopdownL1 in place of --topdown.",
                    file->name);
}

static void end_block(File *file)
{
    size_t period = rows_per_execution(file);
    for (size_t i = 0; i < file->held.count; i++) {
        if (i && i % period == 0)
            end_execution(file);
        add_row(file, &file->held.items[i].row);
    }
    file->held.count = 0;
    keep_lone_times(file);
    warn_if_cut(file);
    end_execution(file);
    file->block = empty_block();
}

static bool has_rows(const File *file)
{
    return file->block.source.tally || file->held.count;
}

static void hold(File *file, Span line)
{
    HeldRow held;
    row_parse((Span){span_copy(file->pool, line), line.length}, &held.row);
    const uint64_t key[] = {hash_bytes(held.row.event), hash_bytes(held.row.scope),
                            hash_bytes(held.row.qualifier)};
    held.key = intern(&file->held_keys, KEY(key));
    PUSH(file->pool, file->held, held);
}

static void take_interval_row(File *file, const StatRow *row)
{
    if (row->time < file->block.time || (!known(file->block.time) && has_rows(file)))
        end_block(file);
    file->block.time = row->time;
    add_row(file, row);
}

/*
 * Whether the line is the program's own output. Text like "300 workers" counts as a row only
 * between perf's title and its times.
 */
static bool is_stray(const Block *block, StatForm form, const StatRow *row)
{
    if (form != FORM_TEXT || (known(row->time) && row->event.length))
        return form == FORM_NONE;
    return !block->has_title || known(block->execution.wall) ||
           (block->has_strays && row->event.length && !row->is_typical);
}

static void take_row(File *file, Span line, bool is_whole)
{
    StatRow row;
    StatForm form = row_parse(line, &row);
    if (is_stray(&file->block, form, &row)) {
        if (form == FORM_NONE && is_whole && row_seems_damaged(line) && !file->damaged++)
            file->first_damaged = file->line;
        file->block.has_strays |= span_trim(line).length > 0;
        file->block.is_cut = !is_whole && span_trim(line).length && !file->block.has_title;
    } else if (!is_whole && !row.is_closed) {
        file->block.is_cut = true;
    } else if (known(row.time) && row.event.length) {
        take_interval_row(file, &row);
    } else if (known(file->block.time)) {
        return; /* --summary repeats the sum of the intervals */
    } else if (form == FORM_TEXT) {
        add_row(file, &row);
    } else {
        if (file->block.has_title)
            end_block(file);
        hold(file, line);
    }
}

/*
 * A title ends in "'COMMAND' (5 runs):", "'system wide':", "'CPU(s) 0-3':" or "process id '12':".
 */
static void take_title(File *file, Span text)
{
    Block *block = &file->block;
    bool sums_intervals = known(block->time) && !block->has_title;
    if (!sums_intervals && (has_rows(file) || block->has_title))
        end_block(file);
    block->has_title = true;
    block->has_strays = false;
    const char *last = text.length ? memrchr(text.at, '\'', text.length) : NULL;
    if (!last)
        return;
    Span runs = span_between(last, span_end(text));
    if (span_starts(runs, "' (") && span_find(runs, " runs)"))
        block->execution.repetitions =
            decimal_parse_ungrouped(span_between(last + 3, span_find(runs, " runs)")));
    block->execution.has_target = true;
    block->execution.is_system_wide =
        span_starts(text, "'system wide'") || span_starts(text, "'CPU(s) ");
    if (span_starts(text, "'") && last > text.at && !block->execution.is_system_wide)
        block->command = span_copy(file->pool, span_between(text.at + 1, last));
}

static bool take_time(File *file, Span line)
{
    Execution *execution = &file->block.execution;
    Span number;
    double *field = span_find(line, " seconds time elapsed") ? &execution->wall
                    : span_ends(line, " seconds user")       ? &execution->user
                    : span_ends(line, " seconds sys")        ? &execution->system
                                                             : NULL;
    if (field && file->block.has_title && !known(*field) && span_split(&line, ' ', &number))
        *field = decimal_parse_ungrouped(number);
    return field != NULL;
}

static void take_start(File *file, Span date)
{
    end_block(file);
    file->block.started = parse_perf_date(span_copy(file->pool, date));
}

/* Scripts and pasted terminals often show perf's version and command above its output. */
static bool take_preamble(File *file, Span line)
{
    bool is_version = span_starts(line, "perf version ");
    if (!is_version && !span_find(line, "perf stat "))
        return false;
    if (has_rows(file))
        end_block(file);
    if (is_version)
        file->block.version = span_copy(file->pool, span_after(line, strlen("perf version")));
    const char *end = span_find(line, " -- ");
    Span options = end ? span_between(line.at, end + 1) : line;
    file->block.execution.is_system_wide =
        span_find(options, " -a ") || span_find(options, " --all-cpus ");
    return true;
}

static bool take_topdown(File *file, Span text, bool is_whole)
{
    Block *block = &file->block;
    Span heading = block->topdown_heading;
    block->topdown_heading = (Span){0};
    if (block->has_title && !has_rows(file) && topdown_is_heading(text))
        block->topdown_heading = span_of(span_copy(file->pool, text));
    if (!heading.length || !is_whole)
        return false;
    StatRows rows = topdown_rows(file->pool, heading, text);
    if (rows.count && begin_execution(file))
        EACH (row, rows)
            add_row(file, row);
    return rows.count > 0;
}

/*
 * perf reports a signal just before it prints the counts, so that line belongs to the execution
 * that follows. A launcher around perf reports after the counts, possibly on the file's last line.
 */
static bool take_failure(File *file, Span text)
{
    JobFailure failure = job_failure_in(file->pool, text);
    if (!failure.what)
        return false;
    if (file->held.count || known(file->block.execution.wall))
        end_block(file);
    if (!file->failure.what || file->failure.program) {
        file->failure = failure;
        file->failure_line = file->line;
    }
    return true;
}

static void take_line(File *file, Span line, bool is_whole)
{
    Span text = span_trim(line);
    const char *title = span_find(text, STAT_TITLE);
    if (title)
        take_title(file, span_trim(span_between(title + strlen(STAT_TITLE), span_end(text))));
    else if (span_starts(text, STAT_START))
        take_start(file, span_after(text, strlen(STAT_START)));
    else if (line.length <= STAT_LINE_LIMIT && !take_failure(file, text) &&
             !take_time(file, text) && !take_preamble(file, text) &&
             !take_topdown(file, text, is_whole))
        take_row(file, line, is_whole);
}

static bool within_limits(const File *file, Error *error)
{
    if (file->executions > STAT_EXECUTION_LIMIT)
        return fail(error, "%s:%zu: more executions than the limit of %d. Split the file.",
                    file->name, file->line, STAT_EXECUTION_LIMIT);
    if (file->held.count > STAT_ROW_LIMIT)
        return fail(error, "%s:%zu: more rows without a time than the limit of %d. Split the file.",
                    file->name, file->line, STAT_ROW_LIMIT);
    return true;
}

static File file_new(StatSources *sources, const char *name, double rank)
{
    Pool *pool = sources->reading->pool;
    return (File){.sources = sources,
                  .pool = pool,
                  .name = name,
                  .rank = rank,
                  .block = empty_block(),
                  .held_keys = {pool}};
}

static bool end_file(File *file)
{
    Reading *reading = file->sources->reading;
    end_block(file);
    Writer *last = file->last_writer ? file->last_writer : reading->writer;
    record_failure(file, last, last->command);
    if (file->damaged)
        writer_incomplete(
            reading->writer, INCOMPLETE_DAMAGED,
            "%s:%zu: this line looks like a count but cannot be read (%zu in all). If it is "
            "the program's own, let perf write a file with -o.",
            file->name, file->first_damaged, file->damaged);
    return within_limits(file, reading->error);
}

/* Reads each rank's lines as if they were a file. A single rank stands for the whole program. */
static bool read_ranks(File *whole, const RankLines *labelled)
{
    size_t ranks = 0;
    EACH (output, labelled->outputs)
        ranks += output->lines.count > 0;
    size_t earlier = whole->executions;
    EACH (output, labelled->outputs) {
        File file = file_new(whole->sources, whole->name, ranks > 1 ? output->rank : whole->rank);
        file.executions = earlier;
        EACH (line, output->lines) {
            file.line = line->number;
            take_line(&file, line->text, line->is_whole);
        }
        if (!end_file(&file))
            return false;
        whole->executions += file.executions - earlier;
    }
    return true;
}

bool blocks_read(StatSources *sources, Input *input, double rank)
{
    Reading *reading = sources->reading;
    Stream *stream = reading_open(reading, input);
    if (!stream)
        return false;
    File file = file_new(sources, input->name, rank);
    RankLines labelled = {.ranks = {reading->pool}};
    for (Span text; within_limits(&file, reading->error) && stream_line(stream, &text);) {
        file.line = stream_line_number(stream);
        NumberedLine line = {text, file.line, stream_line_is_whole(stream)};
        if (!rank_lines_add(&labelled, line))
            take_line(&file, text, line.is_whole);
        SizeLimit kept = {"lines behind ranks' labels", labelled.count, STAT_ROW_LIMIT};
        if (!reading_allows(reading, file.name, file.line, kept))
            break;
    }
    if (!reading_close(reading, stream) || !end_file(&file) || !read_ranks(&file, &labelled))
        return false;
    return file.executions ||
           fail(reading->error,
                "%s holds no counts of perf stat. perf prints them on standard error when the "
                "program ends: let it write a file with -o.",
                input->name);
}
