#include "ingest/recognise.h"

#include "base/path.h"
#include "ingest/csv/csv.h"
#include "ingest/rank_labels.h"

#define ARCHIVE "is an archive. Unpack it first, and name the folder."
#define PACKED "is packed with something other than gzip. Unpack it first."
#define WORKBOOK "is a spreadsheet's workbook. Save each table as CSV, and name those files."
#define WIDE "is UTF-16 text. Save it as UTF-8."
#define JOB_OUTPUTS "-|[0-9]*|*out*|*err*|*log*|*.txt|*.txt.gz|*.[oe][0-9]*|slurm*"
#define IPM_BANNER "##IPMv"
#define NSYS_HEADING "  Total Time (ns)  "
#define NSYS_CSV "Name the tables that `nsys stats --format csv --output . FILE` makes of "

/* Excel's and LibreOffice's workbooks are zip archives, whose first entries tell what they are. */
static bool is_workbook(Span head)
{
    if (span_starts(head, "PK\3\4"))
        return span_find(head, "xl/workbook.") || span_find(head, "xl/worksheets/") ||
               span_find(head, "xl/_rels/") || span_find(head, "opendocument.spreadsheet");
    return span_starts(head, "\xD0\xCF\x11\xE0") ||
           (span_starts(head, "<?xml") &&
            (span_find(head, "office:spreadsheet") || span_find(head, "opendocument.spreadsheet")));
}

static const char *explain(Span head)
{
    static const struct {
        size_t offset;
        const char *magic, *explanation;
    } signatures[] = {
        {257, "ustar", ARCHIVE},
        {0, "PK\3\4", ARCHIVE},
        {0, "7z\xBC\xAF", ARCHIVE},
        {0, "BZh", PACKED},
        {1, "7zXZ", PACKED},
        {0, "\x28\xB5\x2F\xFD", PACKED},
        {0, "\xFF\xFE", WIDE},
        {0, "\xFE\xFF", WIDE},
        {68, "hpcb",
         "is an hpcbrief database. Name it with --db, and its runs with @latest or @ID."},
        {0, "gmon\1", "holds only addresses. Name the text that `gprof PROGRAM gmon.out` prints."},
        {0, IPM_BANNER,
         "is IPM's banner. Name the XML log that IPM wrote with it (see IPM_LOGDIR)."},
    };
    for (const Reader *const *reader = readers; *reader; reader++)
        if ((*reader)->is_archive && (*reader)->detect(head))
            return NULL;
    if (is_workbook(head))
        return WORKBOOK;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (head.length > signatures[i].offset &&
            span_starts(span_after(head, signatures[i].offset), signatures[i].magic))
            return signatures[i].explanation;
    if (span_starts(head, "<!DOCTYPE html") && span_find(head, "content=\"hpcbrief ") &&
        !span_find(head, "hpcbrief-data"))
        return "is a report without its data. Name the profile, or ask for a report made with "
               "--embed-data.";
    if (!span_trim(head).length)
        return "is empty. Check that the job and its profiler ran to the end.";
    return NULL;
}

static bool has_rank_labels(Span head)
{
    size_t lines = 0, labels = 0;
    for (Span line; span_split(&head, '\n', &line); lines++)
        labels += known(take_labelled_text(&line).rank);
    return 2 * labels > lines;
}

static bool is_rocprof_trace(Span head)
{
    return span_find(head, "\"Start_Timestamp\"") || span_find(head, "BeginNs");
}

bool is_unread_profile(Span head)
{
    return span_find(head, IPM_BANNER) || span_find(head, NSYS_HEADING) || is_rocprof_trace(head);
}

/* Returns advice for a file that no reader accepts, which is specific if its tool is known. */
static const char *advise(Span head)
{
    if (span_starts(head, "NVIDIA Tegra Profiler Report") ||
        (span_starts(head, "SQLite format 3") && span_find(head, "StringIds")))
        return "is a trace of Nsight Systems. " NSYS_CSV "it.";
    if (span_find(head, "<cube version=\""))
        return "is not a whole Cube 4 profile. Name the .cubex file, or make one with cube3to4.";
    if (has_rank_labels(head))
        return "has a rank before each line, as from srun --label or mpirun --tag-output, and no "
               "counts of perf stat. Let any other profiler write a file for each rank.";
    if (span_find(head, NSYS_HEADING))
        return "has tables of Nsight Systems that have lost their layout. " NSYS_CSV "the trace.";
    if (is_rocprof_trace(head))
        return "is a trace of rocprof. Profile with --stats, and name the *stats.csv files.";
    if (csv_has(head, "Function|Function Name|Loop|Loop ID|Thread|Rank"))
        return "is a table without the columns that hpcbrief needs. Functions and loops need "
               "\"Time (s)\" or \"Coverage (%)\", and threads or ranks \"Binary (%)\". See "
               "docs/maqao.md.";
    return "is not a profile that hpcbrief knows. `hpcbrief report --help` lists the formats, and "
           "--from FORMAT tries one.";
}

static bool has_landmark(const Reader *reader, Span text)
{
    for (const char *const *landmark = reader->landmarks; landmark && *landmark; landmark++)
        if (span_find(text, *landmark))
            return true;
    return false;
}

/* A searched folder may hold gigabytes of results, so only a job's output is read to its end. */
static const Reader *search_past_head(Stream *stream, Input *file)
{
    enum { OTHER_FILE_BYTES = 4 << 20 };
    bool is_job_output = matches_any(path_base(file->path), JOB_OUTPUTS);
    for (size_t searched = 0;
         (is_job_output || searched < OTHER_FILE_BYTES) && stream_slide_head(stream);
         searched += STREAM_HEAD_SIZE / 2) {
        Span view = stream_head(stream);
        for (const Reader *const *reader = readers; *reader; reader++) {
            file->variety = has_landmark(*reader, view) ? (*reader)->detect(view) : NULL;
            if (file->variety)
                return *reader;
        }
    }
    return NULL;
}

const Reader *recognise(Stream *stream, Input *file, const Reader *forced, Error *error)
{
    Span head = stream_head(stream);
    if (stream_status(stream, error) == STREAM_FAILED || (failed(error) && !head.length))
        return NULL;
    const char *explanation = forced ? NULL : explain(head);
    if (explanation) {
        fail(error, "%s %s", file->name, explanation);
        return NULL;
    }
    for (const Reader *const *reader = readers; *reader; reader++) {
        if (forced && *reader != forced)
            continue;
        file->variety = (*reader)->detect(head);
        if (file->variety || forced)
            return *reader;
    }
    const char *advice = advise(head);
    const Reader *reader = search_past_head(stream, file);
    if (!reader)
        fail(error, "%s %s", file->name, advice);
    return reader;
}

const char *label_of(Pool *pool, const char *path)
{
    static const char extensions[] =
        "gz|xml|ipm|ipm_xml|txt|log|out|csv|tsv|json|jsonl|data|perf|"
        "script|stat|report|folded|collapsed|mpiP|openss|darshan|cubex|tauprofile|html";
    char *label = pool_copy(pool, same(path, "-") ? "stdin" : path_base(path));
    for (char *dot; (dot = strrchr(label, '.')) && dot > label && matches_any(dot + 1, extensions);)
        *dot = '\0';
    /* Scripts expect one line of output for each run. */
    for (char *at = label; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return label;
}
