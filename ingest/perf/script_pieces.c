#include "ingest/perf/script_pieces.h"

#include "base/pipeline.h"
#include "ingest/perf/frame_cache.h"

/* A chunk is small enough to be still in the processor's cache when it is read. */
enum { CHUNK_LINES = 2048 };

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

/* Tells whether a line belongs to the chunk's last piece. */
static bool continues_stack(const Chunk *chunk, Span line)
{
    const ScriptPiece *last = chunk->count ? &chunk->pieces[chunk->count - 1] : NULL;
    return last && last->starts_with_tab && !last->is_closed &&
           (!line.length || span_starts(line, "\t"));
}

static void add_to_stack(ScriptPiece *stack, Span line)
{
    stack->is_closed = !line.length;
    if (!stack->is_closed) {
        stack->text = span_between(stack->text.at, span_end(line));
        stack->lines++;
    }
}

/* Only one thread at a time can run this, so it does no more than find and copy the lines. */
static void *take_chunk(void *context, Pool *pool)
{
    const Cutter *cutter = context;
    Span lines[CHUNK_LINES];
    size_t count = stream_lines(cutter->stream, lines, CHUNK_LINES);
    if (!count)
        return NULL;
    bool is_cut = !stream_line_is_whole(cutter->stream); /* Such a line comes alone. */
    Chunk *chunk = pool_resize(pool, NULL, 1, sizeof *chunk);
    chunk->pool = pool;
    chunk->count = 0;
    for (const Span *line = lines; line < lines + count; line++)
        if (continues_stack(chunk, *line))
            add_to_stack(&chunk->pieces[chunk->count - 1], *line);
        else
            chunk->pieces[chunk->count++] =
                (ScriptPiece){.text = *line,
                              .lines = 1,
                              .starts_with_tab = span_starts(*line, "\t"),
                              .is_cut = is_cut};
    const char *copy = span_copy(pool, span_between(lines[0].at, span_end(lines[count - 1])));
    for (ScriptPiece *piece = chunk->pieces; piece < chunk->pieces + chunk->count; piece++)
        piece->text.at = copy + (piece->text.at - lines[0].at);
    return chunk;
}

bool take_script_line(Span *text, Span *line)
{
    if (!span_split(text, '\n', line))
        return false;
    line->length -= span_ends(*line, "\r");
    return true;
}

/* The address of an inlined frame says into which function it was inlined, so it must count. */
static bool parse_stack(ScriptPiece *stack, FrameLine *leaf)
{
    Span callers = stack->text, line;
    if (!take_script_line(&callers, &line) || !parse_frame_line(line, leaf))
        return false;
    const uint64_t parts[] = {leaf->frame.is_inlined ? hash_bytes(line) : frame_hash(&leaf->frame),
                              hash_bytes(callers)};
    stack->hash = hash_bytes(KEY(parts));
    stack->leaf = leaf;
    return true;
}

static void parse_chunk(void *item)
{
    Chunk *chunk = item;
    SampleLine *sample = pool_resize(chunk->pool, NULL, chunk->count, sizeof *sample);
    FrameLine *leaf = pool_resize(chunk->pool, NULL, chunk->count, sizeof *leaf);
    for (ScriptPiece *piece = chunk->pieces; piece < chunk->pieces + chunk->count; piece++)
        if (piece->text.length && !piece->starts_with_tab)
            piece->sample = parse_sample_line(piece->text, sample) ? sample++ : NULL;
        else if (piece->is_closed && piece > chunk->pieces && piece[-1].sample)
            leaf += parse_stack(piece, leaf);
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
