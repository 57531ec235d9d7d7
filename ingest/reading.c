#include "ingest/reader.h"

static void report_progress(void *context, uint64_t bytes)
{
    Reading *reading = context;
    StreamWatcher progress = reading->options->progress;
    progress.report(progress.context, bytes - reading->reported);
    reading->reported = bytes;
}

static Stream *watched(Reading *reading, Stream *stream, const char *path)
{
    if (stream)
        PUSH(reading->pool, reading->files, (FileRead){.path = pool_copy(reading->pool, path)});
    reading->reported = 0;
    if (stream && reading->options->progress.report)
        stream_watch(stream, (StreamWatcher){report_progress, reading});
    return stream;
}

Stream *reading_open_path(Reading *reading, const char *path)
{
    return watched(reading, safe_open_stream(path, OPEN_FILE, reading->error), path);
}

Stream *reading_open(Reading *reading, Input *file)
{
    Stream *pipe = file->pipe;
    file->pipe = NULL;
    return pipe ? watched(reading, pipe, file->path) : reading_open_path(reading, file->path);
}

/* Digests are summed, so that the order in which the files were named does not matter. */
static void add_digest(Digest *sum, Digest digest)
{
    sum->hash += digest.hash;
    sum->length += digest.length;
}

bool reading_close(Reading *reading, Stream *stream)
{
    if (!failed(reading->error)) {
        LAST(reading->files).digest = stream_digest(stream);
        add_digest(&reading->digest, LAST(reading->files).digest);
    }
    Error problem = {0};
    StreamEnd end = stream_status(stream, &problem);
    stream_close(stream);
    if (end == STREAM_CUT && !reading->expects_cut)
        writer_incomplete(reading->writer, INCOMPLETE_TRUNCATED, "%s", problem.message);
    if (end == STREAM_FAILED)
        *reading->error = problem;
    return !failed(reading->error);
}

bool reading_allows(Reading *reading, const char *name, size_t line, SizeLimit size)
{
    return size.count <= size.limit ||
           fail(reading->error,
                "%s:%zu: there are more %s than the limit of %zu. Profile a shorter or smaller "
                "part of the job.",
                name, line, size.what, size.limit);
}

Writer *reading_add_source(Reading *reading)
{
    const Bundle *bundle = reading->bundle;
    Writer *writer = writer_new(reading->pool, reading->writer->store, bundle->reader->name,
                                bundle->reader->kind, bundle->path);
    PUSH(reading->pool, reading->writers, writer);
    return writer;
}
