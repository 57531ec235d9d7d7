/*
 * Reads the lines of `perf script`, on other threads where it may, and there parses those that
 * seldom recur: each sample's own line, and its innermost frame.
 */
#ifndef INGEST_PERF_SCRIPT_PIECES_H
#define INGEST_PERF_SCRIPT_PIECES_H

#include "base/stream.h"
#include "ingest/perf/script_line.h"

typedef struct {
    Span text;
    const SampleLine *sample; /* if it can be read as one */
    const FrameLine *leaf;    /* if it follows such a line, and is a frame in an object */
    uint64_t hash;            /* frame_hash() of a leaf; hash_bytes() of other lines with a tab */
    bool starts_with_tab;
    bool is_cut; /* it ends the file without a line ending */
} ScriptPiece;

/*
 * Gets some lines at a time, in order, in the caller's thread. They last only for the call.
 * False stops the reading.
 */
typedef bool PieceReader(void *context, const ScriptPiece *pieces, size_t count);

/* `threads` is as for pipeline_run(). */
void read_script_pieces(Stream *stream, size_t threads, PieceReader *read, void *context);

#endif
