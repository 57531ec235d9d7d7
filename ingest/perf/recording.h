/*
 * What the readers of perf's samples share. A recording is one file, or a file for each rank, and
 * becomes one source. Each reader supplies a function that reads one file into the Recording.
 */
#ifndef INGEST_PERF_RECORDING_H
#define INGEST_PERF_RECORDING_H

#include "ingest/binary/listing.h"
#include "ingest/perf/sample_checks.h"
#include "ingest/reader.h"

#define PERF_SCRIPT_COMMAND \
    "perf script --header -F +pid --no-inline --show-lost-events --show-switch-events"

typedef struct {
    Reading *reading;
    Writer *writer;
    Samples *samples;
    void *context; /* RecordingFormat.context */
    SampledEvents events;
    bool finds_code;      /* the format has a list_code function */
    bool has_only_shares; /* the weights are percentages of an unknown total */
    bool lacks_symbols;   /* the output was made without a symbol field */
    double lost;          /* the number of lost samples; missing unless the files say */
    size_t reversals;     /* samples that are earlier than the one before */
    bool is_unordered;    /* too many reversals; set once all files are read */
    bool has_sleeps;      /* there are off-CPU samples besides the main event */
    bool has_switches;    /* there are records of the scheduler's switches */
    bool is_doubted;      /* some figures are impossible, so no finding may rest on them */
    double duration;      /* that of the longest file; missing without time stamps */
    SampleChecks checks;

    /* The weights of the commands, where the samples name no threads. */
    Interner commands;
    LIST(double) command_weights;

    /* The state of the file that is being read. */
    const char *name, *host;
    double rank;
    double origin; /* the first time stamp; missing until there is one */
    size_t rows;   /* the samples of any event, or the rows that summarise them */

    /* Lines that were not understood, and where the first is. */
    size_t unread_lines, first_unread_line;
    const char *first_unread_file;
    Interner properties; /* the header fields already stored, and the warnings already given */
} Recording;

typedef struct {
    bool (*read_file)(Recording *recording, Input *file);
    const char *remedy;  /* the advice for a file without samples */
    void *context;       /* optional; the reader's own data, for read_file() */
    const double *ranks; /* optional; each file's rank, instead of that in its name */

    /* Optional. The advice on lost samples and missing names, if the user did not run perf. */
    const char *loss_remedy, *naming_remedy;

    /* Optional. Once all files are read, lists the code that the samples fell in. */
    void (*list_code)(Recording *recording, Listing *listing);
} RecordingFormat;

/* Returns an empty Recording. The reading's pool owns its memory. */
Recording recording_new(Reading *reading, Writer *writer);

/* Reads each file of the bundle, and writes the source through `writer`. */
bool read_recording(Reading *reading, Writer *writer, const RecordingFormat *format);

/* Returns the thread's number in the Samples, or 0 if neither the tid nor the rank is known. */
uint32_t recording_thread(Recording *recording, double pid, double tid, Span name);

/* Adds a sample of the main event, as samples_add() does. `interval` is as for checks_note(). */
uint32_t recording_add(Recording *recording, const Sample *sample, double interval);

/* Adds to a command's weight. The command with the most weight becomes the run's program. */
void recording_note_command(Recording *recording, Span command, double weight);

/* Converts a time stamp of the current file to seconds since the file's first time stamp. */
double recording_time(Recording *recording, double stamp);

/* Counts a line of the current file that was not understood. One warning covers all of them. */
void recording_count_unread_line(Recording *recording, size_t line);

/* Marks the run as incomplete because the file ends too early, unless the reading expects that. */
void recording_note_cut(Recording *recording, size_t line);

/* Returns false, and fails the reading at that line, once the samples exceed a size limit. */
bool recording_has_room(Recording *recording, size_t line);

/* Stores what is useful from a line of the header that perf's --header prints. */
void recording_read_header(Recording *recording, Span line);

#endif
