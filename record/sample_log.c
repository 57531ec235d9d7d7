#include "record/sample_log.h"

#include <errno.h>
#include <zlib.h>

#include "base/intern.h"
#include "base/word.h"
#include "record/switch_log.h"

/*
 * The file is thinned each time it has grown by one step. A step is the size limit divided by
 * STEPS_IN_LIMIT, or the remaining room divided by STEPS_IN_ROOM if that is smaller.
 */
enum { STEPS_IN_LIMIT = 24, STEPS_IN_ROOM = 6 };

/* A compressed sample takes about as many bytes as this many context switches. */
enum { SWITCHES_PER_SAMPLE = 6 };

/*
 * Samples are thinned if they make up more than this share of a step's bytes, and so are switches.
 */
#define THINNED_SHARE 0.25

enum { MODULE_LIMIT = 10000 };

struct SampleLog {
    gzFile file;
    int failure;
    size_t size_limit, step_end;
    size_t samples;
    size_t samples_before, switches_before; /* the counts when this step began */
    uint64_t stride;
    SwitchLog *switches;
    Interner modules;
    Text partial_line, out;
};

static void begin_step(SampleLog *log, size_t size)
{
    size_t usual = log->size_limit / STEPS_IN_LIMIT,
           near = (log->size_limit - size) / STEPS_IN_ROOM;
    log->step_end = size + (usual < near ? usual : near);
    log->samples_before = log->samples;
    log->switches_before = switch_log_count(log->switches);
}

SampleLog *sample_log_new(Pool *pool, int descriptor, size_t size_limit)
{
    SampleLog *log = NEW(pool, SampleLog);
    *log = (SampleLog){.file = allocated(gzdopen(descriptor, "wb")),
                       .size_limit = size_limit,
                       .stride = 1,
                       .switches = switch_log_new(pool),
                       .modules = {.pool = pool},
                       .partial_line = text_new(pool),
                       .out = text_new(pool)};
    begin_step(log, 0);
    return log;
}

static void keep_line(SampleLog *log, Span line)
{
    text_add_span(&log->out, line);
    text_add(&log->out, "\n");
}

/*
 * Keeps one mapping line for each executable or library, because it gives the path and the build
 * id.
 */
static void add_mapping(SampleLog *log, Span line)
{
    const char *path = span_find(line, "xp /");
    if (path && log->modules.keys.count < MODULE_LIMIT &&
        intern_is_new(&log->modules, span_between(path, span_end(line))))
        keep_line(log, line);
}

static void add_side_record(SampleLog *log, Span line, const SampleLine *start, Span record)
{
    Span kind = take_word(&record);
    if (span_is(kind, "PERF_RECORD_SWITCH")) {
        bool is_in = span_is(take_word(&record), "IN");
        SwitchKind out =
            span_is(take_word(&record), "preempt") ? SWITCH_PREEMPTED : SWITCH_TO_SLEEP;
        switch_log_add(log->switches, start, is_in ? SWITCH_IN : out, &log->out);
    } else if (span_starts(kind, "PERF_RECORD_EXIT")) {
        switch_log_end_thread(log->switches, start, &log->out);
    } else if (span_starts(kind, "PERF_RECORD_MMAP")) {
        add_mapping(log, line);
    } else if (span_starts(kind, "PERF_RECORD_LOST")) {
        keep_line(log, line);
    }
}

static void add_line(SampleLog *log, Span line)
{
    SampleLine start;
    bool is_frame = span_starts(line, "\t");
    const char *record = is_frame ? NULL : span_find(line, "PERF_RECORD_");
    bool has_thread = !is_frame && parse_sample_line(line, &start) && start.tid > 0;
    if (record && has_thread)
        add_side_record(log, line, &start, span_between(record, span_end(line)));
    if (record)
        return;
    if (has_thread) {
        switch_log_catch_up(log->switches, &start, &log->out);
        log->samples++;
    }
    keep_line(log, line);
}

static void end_step(SampleLog *log, size_t size)
{
    double samples = (double)(log->samples - log->samples_before) * SWITCHES_PER_SAMPLE;
    double switches = (double)(switch_log_count(log->switches) - log->switches_before);
    if (samples > THINNED_SHARE * (samples + switches) && log->stride < UINT32_MAX)
        log->stride *= 2;
    if (switches > THINNED_SHARE * (samples + switches))
        switch_log_thin(log->switches);
    begin_step(log, size);
}

static void write_out(SampleLog *log)
{
    if (!log->failure && log->out.length &&
        !gzwrite(log->file, log->out.data, (unsigned)log->out.length))
        log->failure = errno;
    text_clear(&log->out);
    size_t size = log->failure ? 0 : (size_t)gzoffset(log->file);
    if (size >= log->size_limit)
        log->failure = EFBIG;
    else if (size >= log->step_end)
        end_step(log, size);
}

void sample_log_add(SampleLog *log, Span text)
{
    for (const char *end; text.length && (end = memchr(text.at, '\n', text.length));) {
        text_add_span(&log->partial_line, span_between(text.at, end));
        add_line(log, text_span(&log->partial_line));
        text_clear(&log->partial_line);
        text = span_between(end + 1, span_end(text));
    }
    text_add_span(&log->partial_line, text);
    write_out(log);
}

uint64_t sample_log_stride(const SampleLog *log)
{
    return log->stride;
}

size_t sample_log_count(const SampleLog *log)
{
    return log->samples;
}

void sample_log_flush(SampleLog *log)
{
    if (!log->failure && gzflush(log->file, Z_SYNC_FLUSH) != Z_OK)
        log->failure = errno;
}

int sample_log_failure(const SampleLog *log)
{
    return log->failure;
}

int sample_log_close(SampleLog *log)
{
    if (gzclose(log->file) != Z_OK && !log->failure)
        log->failure = errno;
    return log->failure;
}
