#include "ingest/darshan/region.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BUFFER_SIZE = 1 << 16 };

struct RegionReader {
    Stream *stream;
    Span input;        /* taken from the stream, and not yet used */
    uint64_t position; /* of the input, in the file */
    uint64_t left;     /* of the region's bytes in the file */
    RegionState state;
    bool is_packed, is_inside_zlib_stream;
    z_stream zlib;
    Span output; /* the region's next bytes */
    char buffer[BUFFER_SIZE];
};

RegionReader *region_reader_new(Pool *pool, Stream *stream)
{
    RegionReader *reader = NEW(pool, RegionReader);
    reader->stream = stream;
    require_memory(inflateInit(&reader->zlib) == Z_OK);
    return reader;
}

void region_reader_free(RegionReader *reader)
{
    inflateEnd(&reader->zlib);
}

/* Up to `most` of the file's next bytes, which stay unused. None means that the file has ended. */
static Span peek(RegionReader *reader, uint64_t most)
{
    if (!reader->input.length && !stream_bytes(reader->stream, &reader->input))
        reader->input = (Span){0};
    return (Span){reader->input.at, reader->input.length < most ? reader->input.length : most};
}

static void advance(RegionReader *reader, size_t count)
{
    reader->input = span_after(reader->input, count);
    reader->position += count;
}

void region_open(RegionReader *reader, Extent extent, bool is_packed)
{
    reader->state = extent.offset < reader->position ? REGION_DAMAGED : REGION_OPEN;
    while (reader->state == REGION_OPEN && reader->position < extent.offset) {
        size_t count = peek(reader, extent.offset - reader->position).length;
        advance(reader, count);
        reader->state = count ? REGION_OPEN : REGION_CUT;
    }
    reader->left = extent.length;
    reader->is_packed = is_packed;
    reader->is_inside_zlib_stream = false;
    reader->output = (Span){0};
}

/* Returns how many of the bytes it has used. */
static size_t unpack(RegionReader *reader, Span packed)
{
    z_stream *zlib = &reader->zlib;
    if (!reader->is_inside_zlib_stream)
        inflateReset(zlib);
    zlib->next_in = (const Bytef *)packed.at;
    zlib->avail_in = (uInt)packed.length;
    zlib->next_out = (Bytef *)reader->buffer;
    zlib->avail_out = BUFFER_SIZE;
    int status = inflate(zlib, Z_NO_FLUSH);
    require_memory(status != Z_MEM_ERROR);
    reader->is_inside_zlib_stream = status != Z_STREAM_END;
    if (status == Z_OK || status == Z_STREAM_END)
        reader->output = (Span){reader->buffer, BUFFER_SIZE - zlib->avail_out};
    else
        reader->state = REGION_DAMAGED;
    return packed.length - zlib->avail_in;
}

static bool has_output(RegionReader *reader)
{
    while (!reader->output.length && reader->state == REGION_OPEN) {
        if (!reader->left) {
            reader->state = reader->is_inside_zlib_stream ? REGION_DAMAGED : REGION_ENDED;
            break;
        }
        Span input = peek(reader, reader->left < BUFFER_SIZE ? reader->left : BUFFER_SIZE);
        size_t used = input.length;
        if (!input.length)
            reader->state = REGION_CUT;
        else if (reader->is_packed)
            used = unpack(reader, input);
        else
            reader->output = input;
        advance(reader, used);
        reader->left -= used;
    }
    return reader->output.length > 0;
}

size_t region_read(RegionReader *reader, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size && has_output(reader)) {
        size_t count = reader->output.length < size - done ? reader->output.length : size - done;
        if (bytes)
            memcpy((char *)bytes + done, reader->output.at, count);
        reader->output = span_after(reader->output, count);
        done += count;
    }
    return done;
}

RegionState region_close(RegionReader *reader)
{
    region_read(reader, NULL, SIZE_MAX);
    return reader->state;
}
