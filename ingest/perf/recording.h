/*
 * What the readers of perf's samples share: a recording is one file, or a file for each rank, and
 * becomes one source. A reader gives a function that reads one file into it.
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
    void *context; /* that of its format */
    SampledEvents events;
    bool finds_code;      /* Its format has a way to the code of the executables. */
    bool has_only_shares; /* the weights are percentages of something unknown */
    bool lacks_symbols;   /* by choice of the layout */
    double lost;          /* samples; missing unless the files say */
    size_t reversals;     /* samples that are earlier than the one before */
    bool is_unordered;    /* there are too many of those; set once all files are read */
    bool has_sleeps;      /* off-CPU samples, beside those of the main event */
    bool is_doubted;      /* its figures cannot all be true, so no finding may rest on them */
    double duration;      /* of the longest file; missing without time stamps */
    SampleChecks checks;

    /* The weights of the commands, where the samples name no threads. */
    Interner commands;
    LIST(double) command_weights;

    /* Of the file being read. */
    const char *name, *host;
    double rank;
    double origin; /* the first time stamp; missing until there is one */
    size_t rows;   /* samples of any event, or what stands for them */

    /* Lines that were not understood, and where the first is. */
    size_t strange_lines, strange_line;
    const char *strange_file;
    Interner properties; /* those that are stored */
} Recording;

typedef struct {
    bool (*read_file)(Recording *recording, Input *file);
    const char *remedy;  /* for a file without samples */
    void *context;       /* Optional. The reader's own, for read_file. */
    const double *ranks; /* Optional. By file, if their names are not to be asked. */

    /* Optional. Once all files are read, lists the code that the samples fell in. */
    void (*list_code)(Recording *recording, Listing *listing);
} RecordingFormat;

/* An empty one, which lives in the reading's pool. */
Recording recording_new(Reading *reading, Writer *writer);

/* Reads each file of the bundle, and writes the source through `writer`. */
bool read_recording(Reading *reading, Writer *writer, const RecordingFormat *format);

/* The thread's number in the samples; 0 if neither it nor the rank is known. */
uint32_t recording_thread(Recording *recording, double pid, double tid, Span name);

/* Adds a sample of the main event. `interval` is as for checks_note(). */
void recording_add(Recording *recording, const Sample *sample, double interval);

/* The command with most weight becomes the run's program. */
void recording_note_command(Recording *recording, Span command, double weight);

/* A time stamp of the file being read, in seconds from its first. */
double recording_time(Recording *recording, double stamp);

void recording_note_strange(Recording *recording, size_t line);

/* Marks the run as incomplete, because the file being read ends too early, at that line. */
void recording_note_cut(Recording *recording, size_t line);

/* Fails the reading, at that line, once the samples have passed a limit. */
bool recording_has_room(Recording *recording, size_t line);

/* Takes what is worth keeping from a line of the header that --header prints. */
void recording_read_header(Recording *recording, Span line);

#endif
