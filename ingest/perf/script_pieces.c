#include "ingest/perf/script_pieces.h"

#include "base/pipeline.h"

/* A chunk should still be in the processor's cache when it is read. */
enum { CHUNK_SIZE = 100 << 10, CHUNK_PIECES = 2048, CHUNK_SAMPLES = 256 };

typedef struct {
    Stream *stream;
    PieceReader *read;
    void *context;
    Span held; /* a line that did not fit into the last chunk */
} Cutter;

typedef struct {
    ScriptPiece pieces[CHUNK_PIECES];
    size_t count;
    SampleLine samples[CHUNK_SAMPLES];
    FrameLine leaves[CHUNK_SAMPLES];
} Chunk;

static bool may_be_sample(Span line)
{
    return line.length && line.at[0] != '\t';
}

static void *take_chunk(void *context, Pool *pool)
{
    Cutter *cutter = context;
    Span line = cutter->held;
    if (!line.at && !stream_line(cutter->stream, &line))
        return NULL;
    size_t room = CHUNK_SIZE + line.length, samples = 0;
    char *end = pool_resize(pool, NULL, room, 1);
    Chunk *chunk = pool_resize(pool, NULL, 1, sizeof *chunk);
    bool has_more = true;
    for (chunk->count = 0;
         has_more && line.length <= room && chunk->count < CHUNK_PIECES && samples < CHUNK_SAMPLES;
         has_more = stream_line(cutter->stream, &line)) {
        chunk->pieces[chunk->count++] =
            (ScriptPiece){{memcpy(end, line.at, line.length), line.length},
                          .is_cut = !stream_line_is_whole(cutter->stream)};
        end += line.length;
        room -= line.length;
        samples += may_be_sample(line);
    }
    cutter->held = has_more ? line : (Span){0};
    return chunk;
}

static void parse_chunk(void *item)
{
    Chunk *chunk = item;
    SampleLine *sample = chunk->samples;
    FrameLine *leaf = chunk->leaves;
    for (ScriptPiece *piece = chunk->pieces; piece < chunk->pieces + chunk->count; piece++) {
        if (may_be_sample(piece->text))
            piece->sample = parse_sample_line(piece->text, sample) ? sample++ : NULL;
        else if (piece > chunk->pieces && piece[-1].sample && parse_frame_line(piece->text, leaf) &&
                 leaf->has_object && !leaf->frame.is_inlined)
            piece->leaf = leaf++;
        else
            piece->hash = hash_bytes(piece->text);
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
    Cutter cutter = {stream, read, context};
    pipeline_run((PipelineStages){&cutter, take_chunk, parse_chunk, hand_over}, threads);
}
