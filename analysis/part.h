/* Whether a run holds only a part of its recording, as --time and --focus make one. */
#ifndef ANALYSIS_PART_H
#define ANALYSIS_PART_H

#include "analysis/message.h"
#include "analysis/run.h"

typedef struct {
    const char *name;  /* a few words that tell it from other parts; NULL for a whole run */
    const char *focus; /* the pattern, or NULL */
    bool cuts_time;

    /* In seconds from the start of the recording. They are missing if it has no times. */
    double from, to, recording_seconds;
    double percent; /* of the recording's samples, by weight */
} ShownPart;

ShownPart shown_part(Run *run);

/* The sentence with that key, and the part's figures for its arguments. */
Message part_message(Run *run, const char *key);

/* The sentences that say in full what the part holds. */
Message part_note(Run *run);

/*
 * The command that reports a stretch of this run, with times as on its Timeline. It is safe to
 * paste into a shell. NULL if the run has no timeline.
 */
const char *part_command(Run *run, double start, double stop);

#endif
