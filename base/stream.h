/*
 * Reads a file or a pipe line by line, and decompresses gzip data transparently. Memory use grows
 * only with the longest line. A leading byte order mark is dropped, and so are terminal colour
 * codes in text. Lines may end in LF or CRLF, or all of them in CR.
 */
#ifndef BASE_STREAM_H
#define BASE_STREAM_H

#include <stdint.h>

#include "base/digest.h"
#include "base/error.h"
#include "base/safe_open.h"
#include "base/span.h"

enum { STREAM_HEAD_SIZE = 1 << 16, STREAM_LINE_LIMIT = 1 << 28 };

/*
 * A guard against gzip bombs: a file may decompress to STREAM_ANY_GROWTH bytes plus
 * STREAM_GROWTH_LIMIT times its own size.
 */
enum { STREAM_ANY_GROWTH = 1 << 28, STREAM_GROWTH_LIMIT = 400 };

typedef struct Stream Stream;

/* A progress callback. It receives the number of bytes read so far, before decompression. */
typedef struct {
    void (*report)(void *context, uint64_t bytes);
    void *context;
} StreamWatcher;

typedef enum {
    STREAM_WHOLE,
    STREAM_CUT,    /* the gzip data is truncated, but what was read is valid */
    STREAM_FAILED, /* what was read cannot be trusted */
} StreamEnd;

/* Opens `path`, or standard input for "-". Close the result with stream_close(). */
Stream *stream_open(const char *path, Error *error);

/* Takes ownership of an open descriptor. `name` is used in messages. */
Stream *stream_adopt(int descriptor, const char *name);

/* Opens a file with safe_open(), or returns NULL. Close the result with stream_close(). */
Stream *safe_open_stream(const char *path, OpenKind kind, Error *error);

void stream_watch(Stream *stream, StreamWatcher watcher);

/*
 * Returns the head: up to STREAM_HEAD_SIZE bytes of the unread input, without consuming them. The
 * result is valid until the next call on the stream.
 */
Span stream_head(Stream *stream);

/*
 * Consumes the lines in the first half of the head, so that a caller can search a long text in
 * overlapping windows. Returns false if the head already reaches the end, or if the content is not
 * text.
 */
bool stream_slide_head(Stream *stream);

/*
 * Reads the next line, without its line ending. The line is valid until the next call. Returns
 * false at the end or on failure.
 */
bool stream_line(Stream *stream, Span *line);

/*
 * Like stream_line(), for up to `most` lines that are contiguous in memory. Returns the number of
 * lines, which is 0 at the end.
 */
size_t stream_lines(Stream *stream, Span *lines, size_t most);

/*
 * Reads the next block of bytes, regardless of lines. The block is valid until the next call.
 * Returns false at the end or on failure.
 */
bool stream_bytes(Stream *stream, Span *bytes);

/* Returns the number of the line that was read last. The first line is 1. */
size_t stream_line_number(const Stream *stream);

/* Whether the line that was read last had a line ending. In a truncated file, the last has none. */
bool stream_line_is_whole(const Stream *stream);

/* Returns the state of reading so far. Unless that is STREAM_WHOLE, it also sets `error`. */
StreamEnd stream_status(const Stream *stream, Error *error);

/* Reads the rest of the stream, and returns the digest of its whole content. */
Digest stream_digest(Stream *stream);

void stream_close(Stream *stream);

#endif
