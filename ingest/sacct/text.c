/* sacct's text: a heading that names the fields, and then a row for each job and each step. */
#include <strings.h>

#include "ingest/sacct/cells.h"
#include "ingest/sacct/job.h"

enum { CELL_LIMIT = 256, TITLE_LINE_LIMIT = 10 };

typedef enum {
    FIELD_ID,
    FIELD_RAW_ID,
    FIELD_NAME,
    FIELD_USER,
    FIELD_ACCOUNT,
    FIELD_PARTITION,
    FIELD_NODE_LIST,
    FIELD_STATE,
    FIELD_EXIT_CODE,
    FIELD_START,
    FIELD_ELAPSED,
    FIELD_ELAPSED_SECONDS,
    FIELD_LIMIT,
    FIELD_LIMIT_MINUTES,
    FIELD_NODES,
    FIELD_TASKS,
    FIELD_CORES,
    FIELD_CPU,
    FIELD_SYSTEM_CPU,
    FIELD_REQUESTED_MEMORY,
    FIELD_MAX_RSS,
    FIELD_ALLOCATED,
    FIELD_USAGE,
    FIELD_COUNT
} Field;

static const char *const headings[FIELD_COUNT] = {
    [FIELD_ID] = "JobID",
    [FIELD_RAW_ID] = "JobIDRaw",
    [FIELD_NAME] = "JobName",
    [FIELD_USER] = "User",
    [FIELD_ACCOUNT] = "Account",
    [FIELD_PARTITION] = "Partition",
    [FIELD_NODE_LIST] = "NodeList",
    [FIELD_STATE] = "State",
    [FIELD_EXIT_CODE] = "ExitCode",
    [FIELD_START] = "Start",
    [FIELD_ELAPSED] = "Elapsed",
    [FIELD_ELAPSED_SECONDS] = "ElapsedRaw",
    [FIELD_LIMIT] = "Timelimit",
    [FIELD_LIMIT_MINUTES] = "TimelimitRaw",
    [FIELD_NODES] = "NNodes|AllocNodes",
    [FIELD_TASKS] = "NTasks",
    [FIELD_CORES] = "AllocCPUS|NCPUS",
    [FIELD_CPU] = "TotalCPU",
    [FIELD_SYSTEM_CPU] = "SystemCPU",
    [FIELD_REQUESTED_MEMORY] = "ReqMem",
    [FIELD_MAX_RSS] = "MaxRSS",
    [FIELD_ALLOCATED] = "AllocTRES",
    [FIELD_USAGE] = "TRESUsageInTot",
};

typedef struct {
    Span items[CELL_LIMIT];
    size_t count;
} Cells;

typedef struct {
    char separator; /* a blank for aligned columns */
    size_t count;
    size_t places[FIELD_COUNT]; /* of each field among the cells, from 1; 0 if it is absent */
    size_t ends[CELL_LIMIT];    /* of aligned columns, once the dashes have given them */
} Layout;

typedef struct {
    SlurmJobs *jobs;
    Layout layout;
    Cells cells;
    size_t line;
    Interner ids;
    LIST(size_t) job_of_id; /* A requeued job recurs, and its steps are those of its last row. */
    size_t skipped, first_skipped;
} Parser;

/* sacct quotes nothing, but a spreadsheet quotes the cells that hold its separator. */
static void split_separated(Span line, char separator, Cells *cells)
{
    cells->count = 0;
    for (Span cell; cells->count < CELL_LIMIT && span_split(&line, separator, &cell);) {
        bool is_quoted =
            span_starts(cell, "\"") && (separator != '|' || span_ends(span_after(cell, 1), "\""));
        if (is_quoted) {
            for (Span more;
                 !span_ends(span_after(cell, 1), "\"") && span_split(&line, separator, &more);)
                cell = span_between(cell.at, span_end(more));
            cell = span_after(cell, 1);
            cell.length -= span_ends(cell, "\"");
        }
        if (cell.length || separator != ' ')
            cells->items[cells->count++] = span_trim(cell);
    }
}

static void split_aligned(Span line, const Layout *layout, Cells *cells)
{
    cells->count = 0;
    for (size_t start = 0; cells->count < layout->count;) {
        size_t end = layout->ends[cells->count];
        end = end < line.length ? end : line.length;
        start = start < end ? start : end;
        cells->items[cells->count++] = span_trim((Span){line.at + start, end - start});
        start = end;
    }
}

static bool is_heading(Span cell, const char *names)
{
    for (Span rest = span_of(names), name; span_split(&rest, '|', &name);)
        if (name.length == cell.length && strncasecmp(name.at, cell.at, name.length) == 0)
            return true;
    return false;
}

/* A listing from a ticket may be quoted, as in a reply to a mail. */
static Span without_quote_marks(Span line)
{
    while (span_starts(line, ">"))
        line = span_after(line, span_starts(line, "> ") ? 2 : 1);
    return line;
}

/* Other schedulers' listings have a JobID too, so a heading needs a second field of sacct's own. */
static bool parse_heading(Span line, Layout *layout)
{
    for (const char *separator = "|\t;, "; *separator; separator++) {
        Cells cells;
        split_separated(line, *separator, &cells);
        Layout found = {.separator = *separator, .count = cells.count};
        for (size_t i = 0; i < cells.count; i++)
            for (Field field = 0; field < FIELD_COUNT; field++)
                if (is_heading(cells.items[i], headings[field]))
                    found.places[field] = i + 1;
        const size_t *at = found.places;
        if ((at[FIELD_ID] || at[FIELD_RAW_ID]) &&
            (at[FIELD_ELAPSED] || at[FIELD_ELAPSED_SECONDS] || at[FIELD_CORES] || at[FIELD_CPU] ||
             at[FIELD_MAX_RSS] || at[FIELD_EXIT_CODE])) {
            *layout = found;
            return true;
        }
    }
    return false;
}

/* Output of `sacct -n` cannot be read, but is recognised so that the error can say why. */
static bool is_batch_row(Span line)
{
    return leading_digits(line) && span_starts(span_after(line, leading_digits(line)), ".batch|");
}

bool slurm_is_text(Span head)
{
    Layout layout;
    Span line;
    for (size_t i = 0; i < TITLE_LINE_LIMIT && span_split(&head, '\n', &line); i++)
        if (parse_heading(without_quote_marks(line), &layout) || is_batch_row(line))
            return true;
    return false;
}

static void take_dashes(Span line, Layout *layout)
{
    Cells dashes;
    split_separated(line, ' ', &dashes);
    for (size_t i = 0; i < dashes.count && dashes.count == layout->count; i++)
        layout->ends[i] = (size_t)(span_end(dashes.items[i]) - line.at);
}

static Span cell(const Parser *parser, Field field)
{
    size_t place = parser->layout.places[field];
    return place ? parser->cells.items[place - 1] : (Span){0};
}

static const char *word(const Parser *parser, Field field)
{
    return slurm_keep(parser->jobs, cell(parser, field));
}

static double allocated_amount(const Parser *parser, const char *name, double bare_unit)
{
    return slurm_amount(slurm_resource(cell(parser, FIELD_ALLOCATED), name), bare_unit);
}

/* Before Slurm 21.08, a request ends in c if it is for each CPU, and in n if for each node. */
static double requested_memory(Span text, const SlurmJob *job)
{
    bool by_core = span_ends(text, "c"), by_node = span_ends(text, "n");
    text.length -= by_core || by_node;
    return slurm_amount(text, MEBIBYTE) * (by_core ? job->cores : by_node ? job->nodes : 1);
}

static double elapsed_seconds(const Parser *parser)
{
    return known_or(parse_amount(cell(parser, FIELD_ELAPSED_SECONDS)),
                    slurm_duration(cell(parser, FIELD_ELAPSED)));
}

static bool read_job(Parser *parser, Span id)
{
    SlurmJobs *jobs = parser->jobs;
    SlurmJob *job = slurm_add_job(jobs, parser->line);
    if (!job)
        return false;
    size_t number = intern(&parser->ids, id);
    if (number == parser->job_of_id.count)
        PUSH(jobs->reading->pool, parser->job_of_id, 0);
    parser->job_of_id.items[number] = jobs->jobs.count - 1;
    Span exit_code = cell(parser, FIELD_EXIT_CODE);
    job->id = slurm_keep(jobs, id);
    job->name = word(parser, FIELD_NAME);
    job->user = word(parser, FIELD_USER);
    job->account = word(parser, FIELD_ACCOUNT);
    job->partition = word(parser, FIELD_PARTITION);
    job->node_list = word(parser, FIELD_NODE_LIST);
    job->state = word(parser, FIELD_STATE);
    job->exit_status = parse_amount((Span){exit_code.at, leading_digits(exit_code)});
    job->started = slurm_date(cell(parser, FIELD_START));
    job->elapsed = elapsed_seconds(parser);
    job->time_limit = known_or(slurm_duration(cell(parser, FIELD_LIMIT)),
                               60 * parse_amount(cell(parser, FIELD_LIMIT_MINUTES)));
    job->cores =
        known_or(slurm_amount(cell(parser, FIELD_CORES), 1), allocated_amount(parser, "cpu", 1));
    job->nodes =
        known_or(allocated_amount(parser, "node", 1), slurm_amount(cell(parser, FIELD_NODES), 1));
    job->gpus = allocated_amount(parser, "gres/gpu", 1);
    job->memory_bytes = known_or(allocated_amount(parser, "mem", MEBIBYTE),
                                 requested_memory(cell(parser, FIELD_REQUESTED_MEMORY), job));
    job->cpu_seconds = slurm_duration(cell(parser, FIELD_CPU));
    job->system_seconds = slurm_duration(cell(parser, FIELD_SYSTEM_CPU));
    return true;
}

static Step step_of(const Parser *parser, Span name)
{
    Span usage = cell(parser, FIELD_USAGE);
    double tasks = known_or(slurm_amount(cell(parser, FIELD_TASKS), 1), 1);
    return (Step){
        .started = slurm_date(cell(parser, FIELD_START)),
        .spans_job = slurm_step_spans_job(name),
        .cpu_seconds = slurm_duration(cell(parser, FIELD_CPU)),
        .system_seconds = slurm_duration(cell(parser, FIELD_SYSTEM_CPU)),
        .sampled_cpu_seconds = slurm_duration(slurm_resource(usage, "cpu")),
        .memory_bytes = known_or(slurm_amount(slurm_resource(usage, "mem"), 1),
                                 slurm_amount(cell(parser, FIELD_MAX_RSS), 1) * tasks),
        .elapsed = elapsed_seconds(parser),
        .ran_out_of_memory = slurm_state_is(word(parser, FIELD_STATE), "OUT_OF_MEMORY"),
    };
}

static bool skip_row(Parser *parser)
{
    if (!parser->skipped++)
        parser->first_skipped = parser->line;
    return true;
}

/* Digits, with _ for a task of an array or + for a part of a heterogeneous job. */
static bool is_job_id(Span id)
{
    Span rest = span_after(id, leading_digits(id));
    return rest.length < id.length && (!rest.length || ((rest.at[0] == '_' || rest.at[0] == '+') &&
                                                        is_digits(span_after(rest, 1))));
}

static bool read_row(Parser *parser)
{
    Span rest = cell(parser, parser->layout.places[FIELD_ID] ? FIELD_ID : FIELD_RAW_ID), id = {0};
    bool is_step = rest.length && memchr(rest.at, '.', rest.length);
    span_split(&rest, '.', &id);
    if (id.length && memchr(id.at, '[', id.length)) /* tasks of an array that have not started */
        return true;
    if (span_ends(id, "+") && leading_digits(id))
        return fail(parser->jobs->reading->error,
                    "%s:%zu: the job's id is cut short, so jobs cannot be told from their steps. "
                    "Run sacct with -P.",
                    parser->jobs->file, parser->line);
    if (!is_step)
        return is_job_id(id) && known(elapsed_seconds(parser)) ? read_job(parser, id)
                                                               : skip_row(parser);
    size_t number = intern_find(&parser->ids, id);
    if (number >= parser->job_of_id.count)
        return skip_row(parser);
    SlurmJob *job = &parser->jobs->jobs.items[parser->job_of_id.items[number]];
    slurm_add_step(parser->jobs, job, step_of(parser, rest));
    return true;
}

static bool has_times(const Parser *parser)
{
    const size_t *at = parser->layout.places;
    return at[FIELD_ELAPSED] || at[FIELD_ELAPSED_SECONDS] ||
           fail(parser->jobs->reading->error,
                "%s:%zu: this output of sacct has no field Elapsed. Save the output "
                "of: " SACCT_COMMAND,
                parser->jobs->file, parser->line);
}

static bool is_blank(const Cells *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].length)
            return false;
    return true;
}

/* Several outputs may follow one another, each with a heading of its own. */
static bool read_line(Parser *parser, Span line)
{
    Layout *layout = &parser->layout;
    bool may_be_heading = !layout->count || span_find(line, "Job") || !leading_digits(line);
    if (may_be_heading && parse_heading(line, layout))
        return has_times(parser);
    if (!layout->count)
        return true;
    if (layout->separator == ' ' && span_starts(line, "---")) {
        take_dashes(line, layout);
        return true;
    }
    if (layout->ends[0])
        split_aligned(line, layout, &parser->cells);
    else
        split_separated(line, layout->separator, &parser->cells);
    if (is_blank(&parser->cells))
        return true;
    return parser->cells.count == layout->count ? read_row(parser) : skip_row(parser);
}

bool slurm_read_text(SlurmJobs *jobs, Stream *stream)
{
    Reading *reading = jobs->reading;
    Parser parser = {.jobs = jobs, .ids = {.pool = reading->pool}};
    for (Span line; stream_line(stream, &line);) {
        parser.line = stream_line_number(stream);
        if (!read_line(&parser, without_quote_marks(line)))
            return false;
        if (!stream_line_is_whole(stream))
            writer_warn(reading->writer, "cut-accounting",
                        "%s:%zu: the last line has no ending, so the file may be cut short and its "
                        "last job may lack steps.",
                        jobs->file, parser.line);
    }
    if (!parser.layout.count)
        return fail(reading->error,
                    "%s has no heading to name its fields. Save the output of: " SACCT_COMMAND,
                    jobs->file);
    if (parser.skipped)
        writer_warn(reading->writer, "skipped-rows",
                    "%s:%zu: this row does not fit the heading or belongs to no job, and was left "
                    "out (%zu in all). If a job's name holds the separator, use sacct --json.",
                    jobs->file, parser.first_skipped, parser.skipped);
    return true;
}
