#include "ingest/mpip/parse.h"

#include <time.h>

#include "base/path.h"
#include "base/word.h"
#include "ingest/mpip/rows.h"

enum { TOP_LIST_LENGTH = 20 };

MpipReport *mpip_new(Writer *writer)
{
    MpipReport *report = NEW(writer->pool, MpipReport);
    const MpipTime unknown = {MISSING, MISSING};
    *report = (MpipReport){writer, .section = mpip_section(""), .site_keys = {writer->pool}};
    report->longest = report->shortest = report->mean = report->sum = unknown;
    report->least_mpi_rank = report->stopped = MISSING;
    writer->tool = "mpiP";
    return report;
}

static void split_words(MpipReport *report, Span line)
{
    report->words.count = 0;
    for (Span word; (word = take_word(&line)).length;)
        PUSH(report->writer->pool, report->words, word);
}

static void begin_section(MpipReport *report, const char *title)
{
    MpipListing ended = report->section->lists;
    report->has_all_sites |=
        ended == LISTS_ALL_SITES || (ended == LISTS_TOP_SITES && report->rows < TOP_LIST_LENGTH);
    report->section = mpip_section(title);
    report->heading.count = report->rows = 0;
    report->rank_rows_before = report->rank_rows.count;
    report->has_ended = matches_any(title, "End of Report*");
}

/* mpiP writes local time without a zone, so it is read as UTC. */
static double parse_time(const char *text)
{
    struct tm time = {0};
    return strptime(text, "%Y %m %d %T", &time) ? (double)timegm(&time) : MISSING;
}

static void read_header(MpipReport *report, Span line)
{
    Writer *writer = report->writer;
    Span key = {0};
    if (!span_split(&line, ':', &key) || !line.at)
        return;
    key = span_trim(key);
    char *value = span_copy(writer->pool, span_trim(line));
    if (span_is(key, "MPI Task Assignment")) {
        Span host = span_of(value);
        if (parse_number(take_word(&host)) == (double)report->hosts.count && host.length)
            PUSH(writer->pool, report->hosts, span_trim(host).at);
    } else if (span_is(key, "Command") && *value) {
        writer->command = value;
        writer->app = path_base(span_copy(writer->pool, (Span){value, strcspn(value, " ")}));
    } else if (span_is(key, "Version")) {
        writer->tool = pool_printf(writer->pool, "mpiP %s", value);
    } else if (span_is(key, "Start time")) {
        writer->started = parse_time(value);
    } else if (span_is(key, "Stop time")) {
        report->stopped = parse_time(value);
        writer_measure(writer, MEASURE_ENDED, report->stopped);
    } else if (span_is(key, "Timer Used")) {
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, "Timer", value);
    } else if (span_is(key, "MPIP env var") && !same(value, "[null]")) {
        report->starts_disabled = strstr(value, "-o") != NULL;
        writer_variable(writer, "MPIP", value);
        report->has_fixed_decimals = matches_any(value, "-e|-e *|* -e|* -e *");
    }
}

static void read_row(MpipReport *report, Span line, size_t number)
{
    Pool *pool = report->writer->pool;
    split_words(report, line);
    if (!report->heading.count) {
        EACH (word, report->words)
            PUSH(pool, report->heading, span_copy(pool, *word));
        return;
    }
    report->rows++;
    if (!report->section->read_row(report) && !report->bad_lines++)
        report->first_bad_line = number;
}

void mpip_parse(MpipReport *report, Span line, size_t number)
{
    line = span_trim(line);
    if (!line.length || span_starts(line, "---") || report->has_ended)
        return;
    if (span_starts(line, "@--- "))
        begin_section(report, span_copy(report->writer->pool, span_after(line, strlen("@--- "))));
    else if (span_starts(line, "@"))
        read_header(report, span_after(line, 1));
    else if (report->section->read_row)
        read_row(report, line, number);
}

static int by_rank_and_site(const void *left, const void *right)
{
    const MpipRankRow *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->site, b->site);
}

/* Merges the row that has a rank's times at a site with the row that has its bytes. */
static void join_rank_rows(MpipReport *report)
{
    size_t kept = 0;
    SORT(report->rank_rows, by_rank_and_site);
    EACH (rank_row, report->rank_rows) {
        MpipRankRow *last = kept ? &report->rank_rows.items[kept - 1] : NULL;
        if (!last || by_rank_and_site(last, rank_row) != 0) {
            report->rank_rows.items[kept++] = *rank_row;
            continue;
        }
        double bytes = add_known(last->bytes, rank_row->bytes);
        *last = known(rank_row->seconds) ? *rank_row : *last;
        last->bytes = bytes;
    }
    report->rank_rows.count = kept;
}

void mpip_parse_end(MpipReport *report)
{
    if (report->section->lists == LISTS_BYTES)
        report->rank_rows.count = report->rank_rows_before;
    join_rank_rows(report);
}
