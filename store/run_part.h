/*
 * A part of a recording, as --time and --focus choose it. A source that holds only a part says so
 * in the properties and measures named here, and its digest differs from that of the whole.
 */
#ifndef STORE_RUN_PART_H
#define STORE_RUN_PART_H

#include "base/error.h"
#include "base/pool.h"

/* Keys of SECTION_TOOL. The first holds run_part_text(), and the second the pattern alone. */
#define PROPERTY_PART "Part"
#define PROPERTY_FOCUS "Focus"

/* A zeroed one is the whole recording. */
typedef struct {
    double from, to;   /* in seconds from its start; a `to` of 0 is its end */
    const char *focus; /* only the stacks through functions that match this; may be NULL */
} RunPart;

static inline bool run_part_cuts_time(RunPart part)
{
    return part.from > 0 || part.to > 0;
}

static inline bool run_part_is_whole(RunPart part)
{
    return !run_part_cuts_time(part) && !part.focus;
}

/* Sets `from` and `to` by text such as "2..10", "1.5min.." or "..500ms". */
bool run_part_parse_time(const char *text, RunPart *part, Error *error);

/* The stretch as --time takes it: "2..10". */
const char *run_part_time_text(Pool *pool, RunPart part);

/* A few words that tell the part from any other: "time 2..10, focus solve". */
const char *run_part_text(Pool *pool, RunPart part);

#endif
