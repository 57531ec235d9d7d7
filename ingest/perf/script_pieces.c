#include "ingest/perf/script_pieces.h"

#include "base/pipeline.h"
#include "ingest/perf/frame_cache.h"

/* A chunk is small enough to be still in the processor's cache when it is read. */
enum { CHUNK_LINES = 1024 };

typedef struct {
    Stream *stream;
    PieceReader *read;
    void *context;
} Cutter;

typedef struct {
    Pool *pool;
    ScriptPiece pieces[CHUNK_LINES];
    size_t count;
} Chunk;

/* Only one thread at a time can run this, so it does no more than find and copy the lines. */
static void *take_chunk(void *context, Pool *pool)
{
    const Cutter *cutter = context;
    Span lines[CHUNK_LINES];
    size_t count = stream_lines(cutter->stream, lines, CHUNK_LINES);
    if (!count)
        return NULL;
    const char *copy = span_copy(pool, span_between(lines[0].at, span_end(lines[count - 1])));
    Chunk *chunk = pool_resize(pool, NULL, 1, sizeof *chunk);
    chunk->pool = pool;
    chunk->count = count;
    for (size_t i = 0; i < count; i++)
        chunk->pieces[i] =
            (ScriptPiece){.text = {copy + (lines[i].at - lines[0].at), lines[i].length},
                          .starts_with_tab = span_starts(lines[i], "\t")};
    chunk->pieces[count - 1].is_cut = !stream_line_is_whole(cutter->stream);
    return chunk;
}

static bool may_be_sample(const ScriptPiece *piece)
{
    return piece->text.length && !piece->starts_with_tab;
}

static void parse_chunk(void *item)
{
    Chunk *chunk = item;
    size_t room = 1;
    for (size_t i = 0; i < chunk->count; i++)
        room += may_be_sample(&chunk->pieces[i]);
    SampleLine *sample = pool_resize(chunk->pool, NULL, room, sizeof *sample);
    FrameLine *leaf = pool_resize(chunk->pool, NULL, room, sizeof *leaf);
    for (ScriptPiece *piece = chunk->pieces; piece < chunk->pieces + chunk->count; piece++) {
        if (may_be_sample(piece)) {
            piece->sample = parse_sample_line(piece->text, sample) ? sample++ : NULL;
        } else if (piece > chunk->pieces && piece[-1].sample &&
                   parse_frame_line(piece->text, leaf) && leaf->has_object &&
                   !leaf->frame.is_inlined) {
            piece->hash = frame_hash(&leaf->frame);
            piece->leaf = leaf++;
        } else {
            piece->hash = hash_bytes(piece->text);
        }
    }
}

static bool hand_over(void *context, void *item)
{
    const Cutter *cutter = context;
    const Chunk *chunk = item;
    return cutter->read(cutter->context, chunk->pieces, chunk->count);
}

void read_script_pieces(Stream *stream, size_t threads, PieceReader *read, void *context)
{
    Cutter cutter = {.stream = stream, .read = read, .context = context};
    pipeline_run((PipelineStages){&cutter, take_chunk, parse_chunk, hand_over}, threads);
}
