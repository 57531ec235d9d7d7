/*
 * Cuts the output of `perf script` into pieces, using several threads if that is allowed.
 *
 * Consecutive lines that start with a tab, which are the frames of a call stack, make one piece, or
 * several if they span batches. Any other line is a piece of its own. The threads hash each stack,
 * so that one which has been seen before need not be read again. They also parse the lines that
 * seldom repeat: each sample's own line, and its innermost frame.
 */
#ifndef INGEST_PERF_SCRIPT_PIECES_H
#define INGEST_PERF_SCRIPT_PIECES_H

#include "base/stream.h"
#include "ingest/perf/script_line.h"

typedef struct {
    Span text;                /* without the last line's end */
    const SampleLine *sample; /* NULL unless the line parses as a sample */

    /* These two are set only for a whole stack: frames between a sample and an empty line. */
    const FrameLine *leaf;
    uint64_t hash; /* It ignores the innermost frame's address, unless that frame is inlined. */

    uint32_t lines; /* in `text` */
    bool starts_with_tab;
    bool is_closed; /* An empty line follows the frames. It is not a piece of its own. */
    bool is_cut;    /* The file ends in this single line, without a newline. */
} ScriptPiece;

/* Removes the first line from a piece's text. Returns false when none is left. */
bool take_script_line(Span *text, Span *line);

/*
 * Receives the pieces in batches, in order, on the caller's thread. They are valid only during the
 * call. Returning false stops the reading.
 */
typedef bool PieceReader(void *context, const ScriptPiece *pieces, size_t count);

/* Passes the whole stream to `read`. pipeline_run() explains `threads`. */
void read_script_pieces(Stream *stream, size_t threads, PieceReader *read, void *context);

#endif
