#include "ingest/mpip/mpip.h"

#include "ingest/mpip/ranks.h"
#include "ingest/mpip/times.h"

static bool opens_report(Span line)
{
    return span_is(span_trim(line), "@ mpiP");
}

static const char *detect(Span head)
{
    for (Span line; span_split(&head, '\n', &line);)
        if (opens_report(line))
            return "report";
    return NULL;
}

static void warn_of_gaps(const MpipReport *report, size_t bare_calls, const char *name, size_t line)
{
    Writer *writer = report->writer;
    if (report->bad_lines)
        writer_incomplete(writer, INCOMPLETE_DAMAGED,
                          "%s:%zu: left out %zu damaged line%s, of which this is the first. "
                          "Look at that line, or copy the report again.",
                          name, report->first_bad_line, report->bad_lines,
                          report->bad_lines == 1 ? "" : "s");
    if (report->ranks.count && report->ranks.count < report->hosts.count)
        writer_incomplete(
            writer, INCOMPLETE_MISSING_RANKS,
            "%s: the report holds the times of %zu of its %zu ranks, and every figure "
            "covers only those. Check that it was copied whole.",
            name, report->ranks.count, report->hosts.count);
    if (!report->has_ended)
        writer_incomplete(
            writer, INCOMPLETE_TRUNCATED,
            "%s:%zu: the report breaks off here, so calls and sizes may be missing. Check "
            "the quota and the time limit of the job, and that it was copied whole.",
            name, line);
    else if (!report->has_all_sites)
        writer_warn(writer, "no-detail",
                    "%s: the report lists only its twenty longest call sites, so no call has a "
                    "total. Run without -d in MPIP.",
                    name);
    else if (!report->ranks.count)
        writer_warn(writer, "no-detail",
                    "%s: a concise report has no times by rank, so it gives only bounds on the "
                    "balance. Run without -c in MPIP.",
                    name);
    else if (bare_calls && !report->bad_lines)
        writer_warn(writer, "no-detail",
                    "%s: for %zu of its calls the report has a total but not each rank's part. Run "
                    "without -t and -d in MPIP.",
                    name, bare_calls);
}

static bool finish(Reading *reading, MpipReport *report, size_t line)
{
    const char *name = reading->bundle->files.items[0].name;
    if (!report)
        return fail(reading->error, "%s holds no mpiP report: no line says \"@ mpiP\".", name);
    mpip_parse_end(report);
    if (!report->ranks.count && !known(report->longest.wall))
        return fail(reading->error,
                    "%s:%zu: the mpiP report ends here without the times of any rank. Check the "
                    "quota and the time limit of the job, and that it was copied whole.",
                    name, line);
    mpip_check_times(report, name);
    warn_of_gaps(report, mpip_write(report, !reading->options->drop_events), name, line);
    return true;
}

static bool has_room(Reading *reading, const MpipReport *report, size_t line)
{
    const char *name = reading->bundle->files.items[0].name;
    SizeLimit sites = {"call sites", report->sites.count, NAME_COUNT_LIMIT};
    SizeLimit rows = {"rows", report->rank_rows.count + report->ranks.count, ROW_COUNT_LIMIT};
    return reading_allows(reading, name, line, sites) && reading_allows(reading, name, line, rows);
}

static bool read_reports(Reading *reading, Stream *stream)
{
    MpipReport *report = NULL;
    /* A line without a line ending is skipped, because its figures may have lost digits. */
    for (Span line; stream_line(stream, &line);) {
        size_t number = stream_line_number(stream);
        if (opens_report(line)) {
            if (report && !finish(reading, report, number))
                return false;
            report = mpip_new(report ? reading_add_source(reading) : reading->writer);
        } else if (report && (stream_line_is_whole(stream) || span_starts(line, "@--- End"))) {
            mpip_parse(report, line, number);
            if (!has_room(reading, report, number))
                return false;
        }
    }
    return finish(reading, report, stream_line_number(stream));
}

static bool read_file(Reading *reading)
{
    Stream *stream = reading_open(reading, &reading->bundle->files.items[0]);
    if (!stream)
        return false;
    bool read = read_reports(reading, stream);
    return reading_close(reading, stream) && read;
}

const Reader mpip_reader = {
    .name = "mpip",
    .description = "mpiP text report, verbose or concise",
    .kind = KIND_MPI,
    .detect = detect,
    .read = read_file,
};
