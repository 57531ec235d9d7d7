#include "base/stream.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

enum { READ_SIZE = 1 << 17, CACHE_LINE = 64 };

typedef enum { OUTSIDE_ESCAPE, AFTER_ESCAPE, IN_CONTROL_SEQUENCE } EscapeState;

struct Stream {
    Pool *pool;
    const char *name;
    gzFile file;
    char *buffer;
    size_t capacity, start, end; /* the unread bytes are buffer[start..end) */
    size_t line_number;
    bool line_is_whole, at_end;
    bool is_text, ends_lines_in_cr;
    EscapeState escape; /* a sequence may span two reads */
    Digester digester;
    StreamWatcher watcher;
    StreamEnd status;
    Error error;
};

static Span unread(const Stream *stream)
{
    return span_between(stream->buffer + stream->start, stream->buffer + stream->end);
}

/* gzread() ends a truncated file just like a complete one, so only gzerror() tells them apart. */
static void note_end(Stream *stream)
{
    int code = Z_OK;
    gzerror(stream->file, &code);
    stream->at_end = true;
    stream->status = code == Z_OK ? STREAM_WHOLE : code == Z_BUF_ERROR ? STREAM_CUT : STREAM_FAILED;
    if (code == Z_BUF_ERROR)
        fail(&stream->error, "%s: the gzip data stops early. Copy the file again.", stream->name);
    else if (code == Z_ERRNO)
        fail(&stream->error, "cannot read %s: %s.", stream->name, strerror(errno));
    else if (code != Z_OK)
        fail(&stream->error, "%s: the gzip data is damaged. Copy the file again.", stream->name);
}

static void give_up(Stream *stream)
{
    stream->at_end = true;
    stream->status = STREAM_FAILED;
    stream->start = stream->end;
}

static bool make_room(Stream *stream, size_t wanted)
{
    size_t kept = stream->end - stream->start;
    if (kept > STREAM_LINE_LIMIT) {
        give_up(stream);
        return fail(&stream->error,
                    "%s:%zu: the line is longer than the limit of %d MiB. Is this a profile?",
                    stream->name, stream->line_number + 1, STREAM_LINE_LIMIT >> 20);
    }
    if (kept + wanted + CACHE_LINE > stream->capacity) {
        stream->capacity = 2 * kept + wanted + CACHE_LINE;
        stream->buffer = pool_resize(stream->pool, stream->buffer, stream->capacity, 1);
    }
    /*
     * New bytes start on a cache line. On AMD processors the kernel copies five times as slowly to
     * an address a few bytes past the start of a page, which is where malloc() puts large blocks.
     */
    size_t padding = -((uintptr_t)stream->buffer + kept) % CACHE_LINE;
    if (stream->start != padding)
        memmove(stream->buffer + padding, stream->buffer + stream->start, kept);
    stream->start = padding;
    stream->end = padding + kept;
    return true;
}

/* Excel's "CSV (Macintosh)" has no line feed at all. */
static bool ends_lines_in_cr(Span head)
{
    head = span_trim(head);
    return memchr(head.at, '\r', head.length) && !memchr(head.at, '\n', head.length);
}

static void turn_cr_into_lf(Stream *stream, size_t from)
{
    for (size_t i = from; stream->ends_lines_in_cr && i < stream->end; i++)
        if (stream->buffer[i] == '\r')
            stream->buffer[i] = '\n';
}

/* Removes terminal colour codes, which consist of "ESC[", parameters and a letter: "ESC[1;31m". */
static void drop_control_sequences(Stream *stream, size_t from)
{
    enum { ESC = 0x1B };
    if (!stream->is_text ||
        (!stream->escape && !memchr(stream->buffer + from, ESC, stream->end - from)))
        return;
    size_t kept = from;
    for (size_t i = from; i < stream->end; i++) {
        char c = stream->buffer[i];
        if (c == ESC && (i + 1 == stream->end || stream->buffer[i + 1] == '[')) {
            stream->escape = AFTER_ESCAPE;
        } else if (stream->escape == AFTER_ESCAPE && c == '[') {
            stream->escape = IN_CONTROL_SEQUENCE;
        } else if (stream->escape == IN_CONTROL_SEQUENCE && c >= ' ' && c <= '~') {
            stream->escape = c < '@' ? IN_CONTROL_SEQUENCE : OUTSIDE_ESCAPE;
        } else {
            stream->escape = OUTSIDE_ESCAPE;
            stream->buffer[kept++] = c;
        }
    }
    stream->end = kept;
}

static void tidy_text(Stream *stream, size_t from)
{
    turn_cr_into_lf(stream, from);
    drop_control_sequences(stream, from);
}

static bool note_progress(Stream *stream)
{
    z_off_t offset = gzoffset(stream->file); /* negative for a pipe */
    uint64_t unpacked = stream->digester.length, stored = offset >= 0 ? (uint64_t)offset : unpacked;
    if (stream->watcher.report)
        stream->watcher.report(stream->watcher.context, stored);
    if (unpacked <= STREAM_ANY_GROWTH + STREAM_GROWTH_LIMIT * stored)
        return true;
    give_up(stream);
    return fail(&stream->error,
                "%s:%zu: the file unpacks to more than the limit of %d times its size. If it is a "
                "profile, unpack it first.",
                stream->name, stream->line_number + 1, STREAM_GROWTH_LIMIT);
}

/* Appends up to `wanted` bytes to the unread ones. Returns false when there are no more. */
static bool fill(Stream *stream, size_t wanted)
{
    if (stream->at_end || !make_room(stream, wanted))
        return false;
    char *fresh = stream->buffer + stream->end;
    int count = gzread(stream->file, fresh, (unsigned)wanted);
    if (count < (int)wanted)
        note_end(stream);
    if (count <= 0)
        return false;
    stream->end += (size_t)count;
    /* Only the last read is short, as digester_add() requires. */
    digester_add(&stream->digester, (Span){fresh, (size_t)count});
    tidy_text(stream, stream->end - (size_t)count);
    return note_progress(stream);
}

Stream *stream_adopt(int descriptor, const char *name)
{
    Pool *pool = pool_new();
    Stream *stream = NEW(pool, Stream);
    stream->pool = pool;
    stream->name = pool_copy(pool, name);
    stream->file = allocated(gzdopen(descriptor, "rb"));
    gzbuffer(stream->file, STREAM_HEAD_SIZE / 2);
    fill(stream, STREAM_HEAD_SIZE);
    if (span_starts(unread(stream), "\uFEFF"))
        stream->start += strlen("\uFEFF");
    stream->is_text = !memchr(unread(stream).at, '\0', unread(stream).length);
    stream->ends_lines_in_cr = stream->is_text && ends_lines_in_cr(unread(stream));
    tidy_text(stream, stream->start);
    return stream;
}

Stream *stream_open(const char *path, Error *error)
{
    if (!same(path, "-"))
        return safe_open_stream(path, OPEN_ANY, error);
    int descriptor = dup(STDIN_FILENO);
    if (descriptor < 0) {
        fail(error, "cannot read %s: %s.", path, strerror(errno));
        return NULL;
    }
    return stream_adopt(descriptor, "standard input");
}

void stream_watch(Stream *stream, StreamWatcher watcher)
{
    stream->watcher = watcher;
}

Span stream_head(Stream *stream)
{
    Span head = unread(stream);
    return (Span){head.at, head.length < STREAM_HEAD_SIZE ? head.length : STREAM_HEAD_SIZE};
}

bool stream_slide_head(Stream *stream)
{
    if (!stream->is_text || (stream->at_end && unread(stream).length <= STREAM_HEAD_SIZE))
        return false;
    size_t skipped = 0;
    for (Span line; skipped < STREAM_HEAD_SIZE / 2 && stream_line(stream, &line);)
        skipped += line.length + 1;
    if (unread(stream).length < STREAM_HEAD_SIZE)
        fill(stream, READ_SIZE);
    return true;
}

bool stream_line(Stream *stream, Span *line)
{
    const char *newline = NULL;
    size_t searched = 0;
    do {
        Span fresh = span_after(unread(stream), searched);
        newline = memchr(fresh.at, '\n', fresh.length);
        searched += fresh.length;
    } while (!newline && fill(stream, READ_SIZE));

    *line = unread(stream);
    if (!line->length)
        return false;
    if (newline)
        *line = span_between(line->at, newline);
    stream->line_is_whole = newline != NULL;
    stream->start += line->length + stream->line_is_whole;
    stream->line_number++;
    line->length -= span_ends(*line, "\r");
    return true;
}

size_t stream_lines(Stream *stream, Span *lines, size_t most)
{
    if (!stream_line(stream, lines))
        return 0;
    size_t count = 1;
    Span rest = unread(stream);
    for (const char *end; count < most && (end = memchr(rest.at, '\n', rest.length)); count++) {
        Span line = span_between(rest.at, end);
        rest = span_after(rest, line.length + 1);
        line.length -= span_ends(line, "\r");
        lines[count] = line;
    }
    stream->start = stream->end - rest.length;
    stream->line_number += count - 1;
    return count;
}

bool stream_bytes(Stream *stream, Span *bytes)
{
    if (stream->start == stream->end && !fill(stream, READ_SIZE))
        return false;
    *bytes = unread(stream);
    stream->start = stream->end;
    return true;
}

size_t stream_line_number(const Stream *stream)
{
    return stream->line_number;
}

bool stream_line_is_whole(const Stream *stream)
{
    return stream->line_is_whole;
}

StreamEnd stream_status(const Stream *stream, Error *error)
{
    if (stream->status != STREAM_WHOLE)
        *error = stream->error;
    return stream->status;
}

Digest stream_digest(Stream *stream)
{
    for (Span skipped; stream_bytes(stream, &skipped);)
        continue;
    return digester_result(&stream->digester);
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    gzclose(stream->file);
    pool_free(stream->pool);
}

Stream *safe_open_stream(const char *path, OpenKind kind, Error *error)
{
    int descriptor = safe_open(path, kind, error);
    return descriptor < 0 ? NULL : stream_adopt(descriptor, path);
}
