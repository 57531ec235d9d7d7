/*
 * cbtfsummary writes HOST-RANK/PROGRAM-RANK-THREAD.csv for each thread. Such a file is not a table.
 * It consists of pairs of lines, a heading and its values, and each run that reuses the file
 * appends another set of them.
 */
#include "ingest/openss/openss.h"

#include <sys/stat.h>

#include "base/path.h"
#include "ingest/csv/csv.h"
#include "ingest/openss/summary.h"

#define PROCESS_FOLDER "*-[0-9]*"
#define FIRST_HEADING "host & pid & rank & posix tid & total time seconds"

/* The headings that are not PAPI events. */
#define OWN_FIGURES "pid|rank|tid|posix_tid|maxrss*|dmem_*|*_seconds|*_bytes|*_calls"

static const char *detect(Span head)
{
    return csv_has(head, FIRST_HEADING) ? "thread" : NULL;
}

/* The paths in a folder whose names match, in natural order. */
static Strings list_folder(Pool *pool, const char *folder, const char *patterns)
{
    Strings paths = path_list(pool, folder, patterns);
    EACH (path, paths)
        *path = path_join(pool, folder, *path);
    return paths;
}

static Strings process_folders(Pool *pool, const char *folder)
{
    return list_folder(pool, folder, PROCESS_FOLDER);
}

static Strings thread_files(Pool *pool, const char *folder)
{
    Strings files = {0}, named = list_folder(pool, folder, "*-[0-9]*.csv|*-[0-9]*.csv.gz");
    struct stat status;
    EACH (path, named)
        if (stat(*path, &status) == 0 && S_ISREG(status.st_mode))
            PUSH(pool, files, *path);
    return files;
}

static bool holds_threads(Pool *pool, const char *folder)
{
    Error ignored = {0};
    Strings files = thread_files(pool, folder);
    Stream *stream = files.count ? stream_open(files.items[0], &ignored) : NULL;
    bool holds = stream && detect(stream_head(stream));
    stream_close(stream);
    return holds;
}

static Strings claim_folder(Pool *pool, const char *folder)
{
    Pool *scratch = pool_new();
    Strings parts = {0}, folders = process_folders(scratch, folder);
    EACH (path, folders)
        if (!parts.count && holds_threads(scratch, *path))
            PUSH(pool, parts, "");
    pool_free(scratch);
    return parts;
}

static bool owns(const char *path)
{
    Pool *scratch = pool_new();
    bool is_own = matches_any(path_base(path), PROCESS_FOLDER) && thread_files(scratch, path).count;
    pool_free(scratch);
    return is_own;
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    (void)options;
    const char *job = path_folder(pool, path_folder(pool, path_resolve(pool, file->path)));
    if (!same(job, path_folder(pool, path_folder(pool, path_resolve(pool, bundle->path)))))
        return false;
    bundle->label = path_base(job);
    return true;
}

typedef struct {
    Reading *reading;
    ThreadSummaries threads;
    size_t reused, cut; /* numbers of files */
    const char *first_reused, *first_cut;

    /* The state of the current file. */
    const char *name;
    CsvRow heading, values;
    ThreadSummaries sets;
} Summary;

static bool take_cell(Summary *summary, const char *key, Span cell, size_t line)
{
    Pool *pool = summary->reading->pool;
    ThreadSummary *thread = &LAST(summary->sets);
    if (matches_any(key, "host|executable")) {
        *(matches_any(key, "host") ? &thread->host : &thread->program) = span_copy(pool, cell);
        return true;
    }
    SummaryFigure figure = {pool_copy(pool, key), parse_number(cell)};
    if (!known(figure.value) || (figure.value < 0 && !matches_any(key, "rank|*tid")))
        return fail(summary->reading->error,
                    "%s:%zu: \"%.60s\" is no value for %.60s. Correct it, or copy the file again.",
                    summary->name, line, cell.at, key);
    if (matches_any(key, OWN_FIGURES))
        PUSH(pool, thread->figures, figure);
    else
        PUSH(pool, thread->counters, figure);
    return true;
}

static bool take_pair(Summary *summary, size_t line)
{
    size_t count = summary->heading.cells.count;
    if (summary->values.cells.count != count)
        return fail(summary->reading->error,
                    "%s:%zu: this line has %zu values, and the heading above it %zu. Copy the file "
                    "again.",
                    summary->name, line, summary->values.cells.count, count);
    for (size_t i = 0; i < count; i++)
        if (!take_cell(summary, summary->heading.cells.items[i].at, summary->values.cells.items[i],
                       line))
            return false;
    return true;
}

static void split(CsvRow *row, Span line, char separator)
{
    csv_split(row, line, separator);
    while (row->cells.count && !LAST(row->cells).length)
        row->cells.count--;
}

static char separator_of(Span heading)
{
    for (const char *separator = ";\t|"; *separator; separator++)
        if (memchr(heading.at, *separator, heading.length))
            return *separator;
    return ',';
}

static bool read_sets(Summary *summary, Stream *stream)
{
    char separator = ',';
    bool has_heading = false, is_cut = false;
    for (Span line; stream_line(stream, &line);) {
        if (!has_heading && span_find(line, "posix_tid") && detect(line)) {
            separator = separator_of(line);
            PUSH(summary->reading->pool, summary->sets, (ThreadSummary){summary->name});
        }
        CsvRow *row = has_heading ? &summary->values : &summary->heading;
        split(row, line, separator);
        is_cut = !stream_line_is_whole(stream); /* the last figure may have lost digits */
        if (!summary->sets.count || !row->cells.count || is_cut)
            continue;
        if (has_heading && !take_pair(summary, stream_line_number(stream)))
            return false;
        has_heading = !has_heading;
    }
    if ((is_cut || has_heading) && !summary->cut++)
        summary->first_cut = summary->name;
    return true;
}

/*
 * Threads of one process may share a file, so all sets with the last pid are kept. Sets with
 * another pid are left over from an earlier run.
 */
static bool keep_last_run(Summary *summary)
{
    if (summary->sets.count && !LAST(summary->sets).host)
        summary->sets.count--;
    if (!summary->sets.count)
        return fail(summary->reading->error,
                    "%s holds no whole summary of a thread. Check that the job ran to the end.",
                    summary->name);
    double pid = summary_figure(&LAST(summary->sets), "pid");
    size_t before = summary->threads.count;
    EACH (set, summary->sets)
        if (set->host && summary_figure(set, "pid") == pid)
            PUSH(summary->reading->pool, summary->threads, *set);
    if (summary->threads.count - before < summary->sets.count && !summary->reused++)
        summary->first_reused = summary->name;
    return true;
}

static bool read_file(Summary *summary, Input *file)
{
    Stream *stream = reading_open(summary->reading, file);
    if (!stream)
        return false;
    summary->name = file->name;
    summary->sets.count = 0;
    bool read = read_sets(summary, stream);
    return reading_close(summary->reading, stream) && read && keep_last_run(summary);
}

static bool read_folder(Summary *summary, const char *folder)
{
    Pool *pool = summary->reading->pool;
    Strings folders = process_folders(pool, folder);
    EACH (process, folders) {
        Strings files = thread_files(pool, *process);
        EACH (path, files)
            if (!read_file(summary, &(Input){*path, *path}))
                return false;
    }
    return true;
}

static bool read_summary(Reading *reading)
{
    Summary summary = {reading, .heading = {text_new(reading->pool)},
                       .values = {text_new(reading->pool)}};
    if (reading->bundle->part && !read_folder(&summary, reading->bundle->path))
        return false;
    EACH (file, reading->bundle->files)
        if (!read_file(&summary, file))
            return false;
    if (!summary.threads.count)
        return fail(reading->error, "%s holds no summary of a thread.", reading->bundle->path);
    if (summary.cut)
        writer_incomplete(
            reading->writer, INCOMPLETE_TRUNCATED,
            "%s breaks off (as do %zu other files), so figures are missing. Check the "
            "quota of the job.",
            summary.first_cut, summary.cut - 1);
    if (summary.reused)
        writer_warn(reading->writer, "stale-tail",
                    "%s holds several runs (as do %zu other files), and only the last was read. "
                    "Give each run its own CBTF_CSVDATA_DIR.",
                    summary.first_reused, summary.reused - 1);
    return summary_write(reading->writer, summary.threads, reading->error);
}

const Reader cbtf_reader = {
    .name = "cbtf",
    .description = "CSV folder of cbtfsummary",
    .kind = KIND_MPI,
    .detect = detect,
    .read = read_summary,
    .claim_folder = claim_folder,
    .owns = owns,
    .joins = joins,
};
