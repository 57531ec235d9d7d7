/* Describes which part of its recording a run holds, if --time or --focus selected only a part. */
#ifndef ANALYSIS_PART_H
#define ANALYSIS_PART_H

#include "analysis/message.h"
#include "analysis/run.h"

typedef struct {
    const char *name;  /* A few words that tell this part from others; NULL for a whole run. */
    const char *focus; /* the pattern given to --focus, or NULL */
    bool cuts_time;

    /*
     * `from` and `to` are seconds from the start of the recording. All three are MISSING if the
     * samples have no time stamps.
     */
    double from, to, recording_seconds;
    double percent; /* the part's share of the recording's samples, by weight */
} ShownPart;

ShownPart shown_part(Run *run);

/* Returns a message with that key, whose arguments are the part's figures. */
Message part_message(Run *run, const char *key);

/* Returns the note that says in full what the part holds. */
Message part_note(Run *run);

/*
 * Returns the command that reports one stretch of this run. `start` and `stop` are times as the
 * run's Timeline shows them. The command is safe to paste into a shell, and the run owns it. It is
 * NULL if the run has no timeline.
 */
const char *part_command(Run *run, double start, double stop);

#endif
