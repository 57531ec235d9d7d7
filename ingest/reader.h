/*
 * Only a reader knows a format. It is one constant Reader, and one line in ingest/readers.c.
 * docs/architecture.md shows how to add one.
 */
#ifndef INGEST_READER_H
#define INGEST_READER_H

#include "base/stream.h"
#include "ingest/period.h"
#include "store/run_part.h"
#include "store/runs.h"
#include "store/write/writer.h"

typedef struct Reader Reader;
typedef struct Bundle Bundle;
typedef LIST(Bundle *) Bundles;

/* A set of SourceKinds, such as KIND_BIT(KIND_MPI) | KIND_BIT(KIND_COUNTERS). */
typedef uint64_t KindSet;
#define KIND_BIT(kind) ((KindSet)1 << (kind))

typedef enum { GROUP_BY_RULES, GROUP_EACH, GROUP_ONE_RUN } Grouping;

/* What the user asked of an ingest. Zero is the default of each. */
typedef struct {
    const Reader *from; /* instead of recognising the content */
    Grouping grouping;
    const char *label;
    Tags tags;
    bool keep_environment; /* secrets too */
    bool drop_events;
    const char *event;         /* the sampled event to read, instead of the clock or cycles */
    const char *rank_pattern;  /* finds a rank in a file's name */
    RunPart part;              /* to read only that of a recording */
    bool source_lines;         /* have perf look them up */
    const char *source_folder; /* from which the text of hot loops is read */
    size_t jobs;               /* threads, as pipeline_run() takes them */
    StreamWatcher progress;    /* told of the bytes read since it was last told */
} IngestOptions;

/* A recognised file. */
typedef struct {
    const char *path;    /* "-" for standard input */
    const char *name;    /* for messages */
    const char *variety; /* what detect() called it */
    Stream *pipe;        /* a pipe can be opened only once, so it stays open */
    FilePeriod period;   /* what its reader's `period_of` gave */
} Input;

/* A file that has been read, and the digest of its unpacked content. */
typedef struct {
    const char *path;
    Digest digest;
} FileRead;

typedef LIST(FileRead) FilesRead;

/* What makes one source: some files, or one part of a folder that a reader has claimed. */
struct Bundle {
    const Reader *reader;
    const char *path; /* the first file, or the folder */
    const char *part;
    const char *label;
    LIST(Input) files;
    size_t argument;    /* which of the command's inputs led here */
    bool is_named;      /* by that argument itself, and not found below it */
    Bundles stands_for; /* other forms of the same recording, which are not read */
};

/* The original description of a source, for a reader whose input holds whole stored runs. */
typedef struct {
    const char *label, *digest;
    Tags tags;
    bool opens_run; /* else it belongs to the run of the source before it */
} Origin;

/* A bundle being read. Its pool ends when the bundle has been stored. */
typedef struct {
    Pool *pool;
    Bundle *bundle;
    const IngestOptions *options;
    Writer *writer;
    Error *error;

    LIST(Writer *) writers;
    LIST(Origin) origins; /* by writer, if the reader `holds_runs` */
    FilesRead files;      /* in the order in which they were opened */
    Digest digest;        /* the sum of their digests */
    uint64_t reported;    /* of the open stream's bytes */
    bool expects_cut;     /* The reader has said already why the open stream may end early. */
} Reading;

struct Reader {
    const char *name;        /* for --from, and "format" in JSON */
    const char *description; /* for --help */
    SourceKind kind;
    KindSet other_kinds; /* Optional. What else its sources measure. */

    /* Looks at a file's first bytes. NULL if it is not this format, else a name for its variety. */
    const char *(*detect)(Span head);

    /*
     * Optional, for a tool that prints into a job's output. detect() is also shown any later part
     * of a file that holds one of these texts. The last is NULL.
     */
    const char *const *landmarks;

    /* Writes the bundle through reading->writer. After a failure all that it wrote is undone. */
    bool (*read)(Reading *reading);

    /*
     * Optional. If the folder is read as a whole, its parts: each becomes a bundle without files.
     */
    Strings (*claim_folder)(Pool *pool, const char *folder);

    /* Optional. Whether an entry of a claimed folder is its own. The rest are then searched. */
    bool (*owns)(const char *path);

    /*
     * Optional. Whether a file belongs to a bundle of its folder. May improve the bundle's label.
     */
    bool (*joins)(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options);

    /*
     * Optional. Text that is equal for all files that may join. Only bundles with the file's key
     * are offered to `joins`, so that thousands of files are not tried in pairs.
     */
    const char *(*group_key)(Pool *pool, const Input *file, const IngestOptions *options);

    /*
     * Optional, for tools that write a file for each table. The file's name without the words that
     * say which table it is: "job" for job_loops.csv. With the folder, it serves as `group_key`.
     */
    const char *(*job_name)(Pool *pool, const Input *file);

    /* Optional. When the file was recorded, for `joins`. The path may name a pipe. */
    FilePeriod (*period_of)(Span head, const char *path);

    /*
     * Optional. Whether a file that `detect` accepts could as well be something else. Such a file
     * is read if the user names it, and skipped if it is found in a folder.
     */
    bool (*is_doubtful)(Span head, const char *path);

    /*
     * Optional. Readers, as in "first|second", whose bundle of the same name holds the same
     * recording. This reader's bundle is then not read.
     */
    const char *yields_to;

    /* It can read only the part that the options ask for: by --time, and by --focus. */
    bool takes_time, takes_focus;

    /* Its files are tar archives, which are otherwise refused before any reader sees them. */
    bool is_archive;

    /* Its input is finished runs, which the rules of grouping join to nothing. */
    bool holds_runs;
};

/* In the order in which they are tried. The last is NULL. */
extern const Reader *const readers[];

const Reader *reader_named(const char *name);

/*
 * Opens one file at a time. Whatever is opened here counts towards the run's id and the progress
 * bar, and must be closed with reading_close(), which warns if the file was cut, and fails if it
 * could not be read. If the reading has failed already, so does this, without reading to the end.
 */
Stream *reading_open(Reading *reading, Input *file);
Stream *reading_open_path(Reading *reading, const char *path);
bool reading_close(Reading *reading, Stream *stream);

/* Something that a reader keeps in memory. docs/formats.md lists the limits. */
typedef struct {
    const char *what; /* such as "distinct functions" */
    size_t count, limit;
} SizeLimit;

enum { NAME_COUNT_LIMIT = 1000000, ROW_COUNT_LIMIT = 20000000 };

/* Fails, naming that line of that file, if the size has passed its limit. */
bool reading_allows(Reading *reading, const char *name, size_t line, SizeLimit size);

/* A writer for another execution found in the same bundle. It becomes a run of its own. */
Writer *reading_add_source(Reading *reading);

#endif
