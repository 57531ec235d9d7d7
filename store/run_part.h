/*
 * A part of a recording, as chosen with --time and --focus. A source that holds only a part records
 * this in the properties below and in the MEASURE_PART_* measures. Its digest differs from that of
 * the whole recording.
 */
#ifndef STORE_RUN_PART_H
#define STORE_RUN_PART_H

#include "base/error.h"
#include "base/pool.h"

/* Keys of SECTION_TOOL. The first holds run_part_text(), and the second the pattern alone. */
#define PROPERTY_PART "Part"
#define PROPERTY_FOCUS "Focus"

/* A zeroed RunPart means the whole recording. */
typedef struct {
    double from, to;   /* seconds from the recording's start; a `to` of 0 means its end */
    const char *focus; /* keeps only stacks through a matching function; may be NULL */
} RunPart;

static inline bool run_part_cuts_time(RunPart part)
{
    return part.from > 0 || part.to > 0;
}

static inline bool run_part_is_whole(RunPart part)
{
    return !run_part_cuts_time(part) && !part.focus;
}

/* Parses text such as "2..10", "1.5min.." or "..500ms" into `from` and `to`. */
bool run_part_parse_time(const char *text, RunPart *part, Error *error);

/* Formats the time range as --time takes it, such as "2..10". */
const char *run_part_time_text(Pool *pool, RunPart part);

/* Returns a short text that identifies the part, such as "time 2..10, focus solve". */
const char *run_part_text(Pool *pool, RunPart part);

#endif
