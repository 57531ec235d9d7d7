/*
 * Splits the output of `perf script` into lines, using several threads if that is allowed. Those
 * threads also parse the lines that seldom repeat, and so cannot be cached: each sample's own line,
 * and its innermost frame.
 */
#ifndef INGEST_PERF_SCRIPT_PIECES_H
#define INGEST_PERF_SCRIPT_PIECES_H

#include "base/stream.h"
#include "ingest/perf/script_line.h"

typedef struct {
    Span text;
    const SampleLine *sample; /* NULL unless the line parses as a sample */
    const FrameLine *leaf;    /* NULL unless it follows a sample, and is a frame in an object */
    uint64_t hash;            /* frame_hash() of a leaf; hash_bytes() of other lines with a tab */
    bool starts_with_tab;
    bool is_cut; /* The file ends in this line, without a newline. */
} ScriptPiece;

/*
 * Receives the lines in batches, in order, on the caller's thread. They are valid only during the
 * call. Returning false stops the reading.
 */
typedef bool PieceReader(void *context, const ScriptPiece *pieces, size_t count);

/* Passes every line of the stream to `read`. pipeline_run() explains `threads`. */
void read_script_pieces(Stream *stream, size_t threads, PieceReader *read, void *context);

#endif
