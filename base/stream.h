/*
 * Reads a file or a pipe line by line, unpacking gzip on the way. Memory grows only with the
 * longest line. A leading byte order mark is dropped, and so are a terminal's colours in text.
 * Lines may end in LF or CRLF, or all in CR.
 */
#ifndef BASE_STREAM_H
#define BASE_STREAM_H

#include <stdint.h>

#include "base/digest.h"
#include "base/error.h"
#include "base/safe_open.h"
#include "base/span.h"

enum { STREAM_HEAD_SIZE = 1 << 16, STREAM_LINE_LIMIT = 1 << 28 };

/* Past its first STREAM_ANY_GROWTH bytes, a file may unpack to only so many times its size. */
enum { STREAM_ANY_GROWTH = 1 << 28, STREAM_GROWTH_LIMIT = 400 };

typedef struct Stream Stream;

/* Told, now and then, how many bytes of the file (as stored) have been read. */
typedef struct {
    void (*report)(void *context, uint64_t bytes);
    void *context;
} StreamWatcher;

typedef enum {
    STREAM_WHOLE,
    STREAM_CUT,    /* the gzip data stops early; what was read is sound */
    STREAM_FAILED, /* what was read cannot be trusted */
} StreamEnd;

/* Opens `path`, or standard input for "-". End it with stream_close(). */
Stream *stream_open(const char *path, Error *error);

/* Takes over an open descriptor; `name` is for messages. */
Stream *stream_adopt(int descriptor, const char *name);

/* Opens a file as safe_open() does; NULL on failure. End it with stream_close(). */
Stream *safe_open_stream(const char *path, OpenKind kind, Error *error);

void stream_watch(Stream *stream, StreamWatcher watcher);

/* Up to STREAM_HEAD_SIZE of the unread bytes, which stay unread. Valid until the next call. */
Span stream_head(Stream *stream);

/*
 * Skips the lines in the first half of the head, to search a long text in views that overlap.
 * False if the head already reaches the end, or if the content is not text.
 */
bool stream_slide_head(Stream *stream);

/* The next line without its ending, valid until the next call. False at the end or on failure. */
bool stream_line(Stream *stream, Span *line);

/* The same for up to `most` lines that lie together in memory. Gives their number; 0 at the end. */
size_t stream_lines(Stream *stream, Span *lines, size_t most);

/* The next bytes, whatever they hold, valid until the next call. False at the end or on failure. */
bool stream_bytes(Stream *stream, Span *bytes);

/* The number of the line last returned, from 1. */
size_t stream_line_number(const Stream *stream);

/* Whether that line had an ending. The last line of a cut file has none. */
bool stream_line_is_whole(const Stream *stream);

/* How reading has gone so far. Unless it is STREAM_WHOLE, `error` says what happened. */
StreamEnd stream_status(const Stream *stream, Error *error);

/* Reads whatever is left, and gives the digest of all the content. */
Digest stream_digest(Stream *stream);

void stream_close(Stream *stream);

#endif
