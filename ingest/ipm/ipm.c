#include "ingest/ipm/ipm.h"

#include "base/pipeline.h"
#include "ingest/ipm/job.h"
#include "ingest/ipm/split.h"

/*
 * A batch is large enough to be worth handing to a thread, and small enough to stay in its cache.
 */
enum { BATCH_BYTES = 1 << 18, BATCH_PIECES = 1024 };

typedef struct {
    PieceKind kind;
    size_t line;
    Span xml;
    Task task;
    size_t bad_line; /* the result of task_parse() */
} Piece;

typedef struct {
    Pool *pool;
    LIST(Piece) list;
} Pieces;

typedef struct {
    Reading *reading;
    Splitter splitter; /* only cut_pieces() uses this; store_pieces() uses the rest */
    Interner job_keys;
    LIST(Job *) jobs; /* indexed by the number in `job_keys` */
    Job *current;
    size_t headers;
    LIST(IpmWrapped) calltable;
    Problems damaged, cut; /* those found before any job began */
} Log;

static const char *detect(Span head)
{
    bool is_log = span_find(head, "<ipm_job_profile") || span_find(head, "<task ipm_version=");
    return is_log ? "log" : NULL;
}

/*
 * IPM 0.98 marks each task with its job's cookie, and its header may be anywhere in the log. In
 * 2.x, only a new header shows a new job.
 */
static Job *job_of(Log *log, const Task *task)
{
    Reading *reading = log->reading;
    bool has_cookie = task->cookie && !same(task->cookie, "nocookie");
    size_t number = intern(&log->job_keys, has_cookie ? span_of(task->cookie) : KEY(log->headers));
    if (number < log->jobs.count)
        return log->jobs.items[number];
    Job *job =
        job_new(number ? reading_add_source(reading) : reading->writer, reading->options, task);
    EACH (call, log->calltable)
        rank_writer_classify(&job->ranks, call);
    job->damaged = log->damaged;
    job->cut = log->cut;
    log->damaged = log->cut = (Problems){0};
    PUSH(reading->pool, log->jobs, job);
    return job;
}

static bool is_whole_number(double number)
{
    return number == floor(number);
}

static bool is_consistent(const Task *task)
{
    if (!task->is_task)
        return !task->is_copy || is_whole_number(task->rank);
    return is_whole_number(task->rank) && is_whole_number(task->size) && task->rank < task->size &&
           known(task->time.wall);
}

static bool take(Log *log, Task *task, size_t line)
{
    Reading *reading = log->reading;
    if (task->calltable.count) /* each of several concatenated logs has its own */
        log->calltable.count = 0;
    EACH (call, task->calltable)
        PUSH(reading->pool, log->calltable,
             (IpmWrapped){span_of(span_copy(reading->pool, call->name)),
                          pool_copy(reading->pool, call->module)});
    if (task->size > IPM_RANK_LIMIT)
        return fail(reading->error,
                    "%s:%zu: the job claims more ranks than the limit of %d. Check mpi_size.",
                    reading->bundle->files.items[0].name, line, IPM_RANK_LIMIT);
    if (task->is_task)
        log->current = job_of(log, task);
    if (!log->current || !(task->is_task || task->is_copy))
        return true;
    job_add(log->current, task, line);
    size_t names = log->current->ranks.meanings.count + log->current->writer->regions.keys.count;
    return reading_allows(
        reading, reading->bundle->files.items[0].name, line,
        (SizeLimit){"distinct calls, counters and regions", names, NAME_COUNT_LIMIT});
}

static void *cut_pieces(void *context, Pool *pool)
{
    Splitter *splitter = &((Log *)context)->splitter;
    Pieces *pieces = NEW(pool, Pieces);
    pieces->pool = pool;
    for (size_t bytes = 0; bytes < BATCH_BYTES && pieces->list.count < BATCH_PIECES;) {
        Piece piece = {splitter_next(splitter)};
        if (piece.kind == PIECE_NONE)
            break;
        piece.line = splitter->line;
        if (piece.kind == PIECE_ELEMENT)
            piece.xml = (Span){span_copy(pool, text_span(&splitter->xml)), splitter->xml.length};
        bytes += piece.kind == PIECE_ENDLESS ? BATCH_BYTES : piece.xml.length;
        PUSH(pool, pieces->list, piece);
    }
    return pieces->list.count ? pieces : NULL;
}

static void parse_pieces(void *item)
{
    Pieces *pieces = item;
    EACH (piece, pieces->list)
        if (piece->kind == PIECE_ELEMENT)
            piece->bad_line = task_parse(&piece->task, pieces->pool, piece->xml, PARSE_QUICKLY);
}

static bool store_pieces(void *context, void *item)
{
    Log *log = context;
    EACH (piece, ((Pieces *)item)->list) {
        if (piece->kind == PIECE_ENDLESS)
            return fail(log->reading->error,
                        "%s:%zu: the task that starts here is longer than the limit of %d MiB. "
                        "Is this an IPM log?",
                        log->reading->bundle->files.items[0].name, piece->line, PIECE_LIMIT >> 20);
        if (piece->kind == PIECE_HEADER)
            log->headers++;
        else if (piece->kind == PIECE_CUT)
            note_problem(log->current ? &log->current->cut : &log->cut, piece->line);
        else if (piece->bad_line || !is_consistent(&piece->task))
            note_problem(log->current ? &log->current->damaged : &log->damaged,
                         piece->line + (piece->bad_line ? piece->bad_line - 1 : 0));
        else if (!take(log, &piece->task, piece->line))
            return false;
    }
    return true;
}

static bool refuse(const Log *log, const char *name)
{
    Error *error = log->reading->error;
    if (log->damaged.count)
        return fail(error,
                    "%s:%zu: no task of this IPM log can be read; the first goes wrong here. "
                    "Look at that line, or copy the log again.",
                    name, log->damaged.line);
    if (log->cut.count)
        return fail(error,
                    "%s:%zu: the IPM log breaks off here, before its first task is whole. "
                    "Check the quota and the time limit of the job.",
                    name, log->cut.line);
    return fail(error,
                "%s holds no IPM task. IPM writes them in MPI_Finalize: check that the job "
                "got there.",
                name);
}

static bool read_log(Reading *reading)
{
    Input *file = &reading->bundle->files.items[0];
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    /* The splitter runs in other threads, so it cannot share the reading's pool. */
    Pool *cutting = pool_new();
    Log log = {reading, splitter_new(cutting, stream), {reading->pool}};
    task_prepare_threads();
    bool read = pipeline_run((PipelineStages){&log, cut_pieces, parse_pieces, store_pieces},
                             reading->options->jobs);
    pool_free(cutting);
    if (!reading_close(reading, stream) || !read)
        return false;
    EACH (job, log.jobs)
        job_finish(*job, file->name);
    return log.jobs.count || refuse(&log, file->name);
}

const Reader ipm_reader = {
    .name = "ipm",
    .description = "IPM XML log, versions 0.98 and 2.x",
    .kind = KIND_MPI,
    .detect = detect,
    .read = read_log,
};
