/*
 * The interface between the ingest and the readers. Only a reader knows a format. Each reader is
 * one constant Reader and one line in ingest/readers.c. docs/architecture.md shows how to add one.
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

/* The user's options for an ingest. Zero is the default of each. */
typedef struct {
    const Reader *from; /* forces this reader instead of detecting the format */
    Grouping grouping;
    const char *label;
    Tags tags;
    bool keep_environment; /* stores all variables' values, even secrets */
    bool drop_events;
    const char *event;         /* the sampled event to read, instead of the clock or cycles */
    const char *rank_pattern;  /* finds a rank in a file's name */
    RunPart part;              /* the part of a recording to read */
    bool source_lines;         /* makes perf look up source lines */
    const char *source_folder; /* the folder from which the text of hot loops is read */
    size_t jobs;               /* the number of threads, as for pipeline_run() */
    StreamWatcher progress;    /* receives the number of bytes read since its last call */
} IngestOptions;

/* A recognised file. */
typedef struct {
    const char *path;    /* "-" for standard input */
    const char *name;    /* for messages */
    const char *variety; /* the result of the reader's detect() */
    Stream *pipe;        /* a pipe can be opened only once, so it stays open */
    FilePeriod period;   /* the result of the reader's period_of() */
} Input;

/* A file that has been read, and the digest of its unpacked content. */
typedef struct {
    const char *path;
    Digest digest;
} FileRead;

typedef LIST(FileRead) FilesRead;

/* The input of one source: some files, or one part of a folder that a reader has claimed. */
struct Bundle {
    const Reader *reader;
    const char *path; /* the first file, or the folder */
    const char *part;
    const char *label;
    LIST(Input) files;
    size_t argument;    /* the index of the command's input that led here */
    bool is_named;      /* that input names it directly; it was not found in a folder */
    Bundles stands_for; /* other forms of the same recording, which are not read */
};

/* The original description of a source, for a reader whose input holds whole stored runs. */
typedef struct {
    const char *label, *digest;
    Tags tags;
    bool opens_run; /* otherwise it belongs to the run of the source before it */
} Origin;

/* A bundle that is being read. Its pool is freed when the bundle has been stored. */
typedef struct {
    Pool *pool;
    Bundle *bundle;
    const IngestOptions *options;
    Writer *writer;
    Error *error;

    LIST(Writer *) writers;
    LIST(Origin) origins; /* one for each writer, if the reader has `holds_runs` */
    FilesRead files;      /* in the order in which they were opened */
    Digest digest;        /* the sum of their digests */
    uint64_t reported;    /* the open stream's bytes that the progress bar has counted */
    /* The reader has already reported why the open stream may end early. */
    bool expects_cut;
} Reading;

struct Reader {
    const char *name;        /* for --from, and "format" in JSON */
    const char *description; /* for --help */
    SourceKind kind;
    KindSet other_kinds; /* optional: what else its sources measure */

    /*
     * Looks at a file's first bytes. Returns NULL if the file is not in this format, and otherwise
     * a name for the variety of the format.
     */
    const char *(*detect)(Span head);

    /*
     * Optional, for a tool that prints into a job's output. A NULL-terminated list of texts. If a
     * later part of a file contains one of them, detect() is called on that part too.
     */
    const char *const *landmarks;

    /* Reads the bundle and writes it through reading->writer. A failure rolls all of that back. */
    bool (*read)(Reading *reading);

    /*
     * Optional. If this reader reads the folder as a whole, returns the names of its parts. Each
     * part becomes a bundle without files.
     */
    Strings (*claim_folder)(Pool *pool, const char *folder);

    /*
     * Optional. Whether an entry of a claimed folder belongs to this reader. Other entries are
     * searched as usual. Without this function, no entry is searched.
     */
    bool (*owns)(const char *path);

    /*
     * Optional. Whether a file belongs to a bundle of its folder. May improve the bundle's label.
     */
    bool (*joins)(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options);

    /*
     * Optional. Returns a key that is equal for all files that may join. joins() is then called
     * only for bundles with the file's key, so that thousands of files are not compared in pairs.
     */
    const char *(*group_key)(Pool *pool, const Input *file, const IngestOptions *options);

    /*
     * Optional, for tools that write a file for each table. Returns the file's name without the
     * words that name the table, such as "job" for job_loops.csv. Together with the folder, this
     * replaces group_key().
     */
    const char *(*job_name)(Pool *pool, const Input *file);

    /*
     * Optional. Returns when the file was recorded, for use by joins(). The path may name a pipe.
     */
    FilePeriod (*period_of)(Span head, const char *path);

    /*
     * Optional. Whether a file that `detect` accepts could as well be something else. Such a file
     * is read if the user names it, and skipped if it is found in a folder.
     */
    bool (*is_doubtful)(Span head, const char *path);

    /*
     * Optional. The names of preferred readers, as in "first|second". If one of them has a bundle
     * of the same name, that holds the same recording, and this reader's bundle is not read.
     */
    const char *yields_to;

    /* Whether the reader can apply --time, and --focus. */
    bool takes_time, takes_focus;

    /* The reader's files are tar archives, which are otherwise refused before detection. */
    bool is_archive;

    /* The reader's input holds complete stored runs, which are never grouped with other sources. */
    bool holds_runs;
};

/* All readers, in the order in which they are tried. The list ends with NULL. */
extern const Reader *const readers[];

const Reader *reader_named(const char *name);

/*
 * These open and close a bundle's files, one at a time. Every file that is opened here counts
 * towards the run's id and the progress bar, and must be closed with reading_close().
 *
 * reading_close() marks the source as incomplete if the file was truncated, and fails if it could
 * not be read. If the reading has already failed, it returns false without reading the rest of the
 * file.
 */
Stream *reading_open(Reading *reading, Input *file);
Stream *reading_open_path(Reading *reading, const char *path);
bool reading_close(Reading *reading, Stream *stream);

/* The size of something that a reader keeps in memory, and its limit (see docs/formats.md). */
typedef struct {
    const char *what; /* such as "distinct functions" */
    size_t count, limit;
} SizeLimit;

enum { NAME_COUNT_LIMIT = 1000000, ROW_COUNT_LIMIT = 20000000 };

/* Fails if the size exceeds its limit, with a message that names the file and line. */
bool reading_allows(Reading *reading, const char *name, size_t line, SizeLimit size);

/* Returns a writer for another execution in the same bundle, which becomes a run of its own. */
Writer *reading_add_source(Reading *reading);

#endif
