#include "ingest/mpip/parse.h"

#include <ctype.h>
#include <time.h>

#include "base/path.h"

#define MILLISECOND 1e-3

enum { TOP_LIST_LENGTH = 20 };

struct MpipSection {
    const char *titles;                   /* patterns */
    bool (*read_row)(MpipReport *report); /* false if the row makes no sense */
};

MpipReport *mpip_new(Writer *writer)
{
    MpipReport *report = NEW(writer->pool, MpipReport);
    const MpipTime unknown = {MISSING, MISSING};
    *report = (MpipReport){writer, .longest = unknown, .mean = unknown, .sum = unknown,
                           .site_keys = {writer->pool}};
    writer->tool = "mpiP";
    return report;
}

static void split_words(MpipReport *report, Span line)
{
    report->words.count = 0;
    for (const char *at = line.at, *end = span_end(line); at < end; at++) {
        const char *start = at;
        while (at < end && *at != ' ' && *at != '\t')
            at++;
        if (at > start)
            PUSH(report->writer->pool, report->words, span_between(start, at));
        if (at == end)
            return;
    }
}

/* The word under a heading, which the options of a run may have moved or left out. */
static Span word_under(const MpipReport *report, const char *heading)
{
    for (size_t i = 0; i < report->heading.count && i < report->words.count; i++)
        if (same(report->heading.items[i], heading))
            return report->words.items[i];
    return span_of("");
}

static double amount(Span word)
{
    double number = parse_number(word);
    return number >= 0 ? number : MISSING;
}

static double figure(const MpipReport *report, const char *heading)
{
    return amount(word_under(report, heading));
}

static bool fills_heading(const MpipReport *report)
{
    return report->words.count == report->heading.count;
}

/* The site's place in the list, to which it is added if it is new; NOT_FOUND without an id. */
static size_t site_of(MpipReport *report, Span call, Span id)
{
    int64_t number = 0;
    if (!parse_integer(id, &number) || !isalpha((unsigned char)call.at[0]))
        return NOT_FOUND;
    const uint64_t key[] = {(uint64_t)number, hash_bytes(call)}; /* with -k 0, ids repeat */
    size_t site = intern(&report->site_keys, KEY(key));
    Pool *pool = report->writer->pool;
    if (site == report->sites.count)
        PUSH(pool, report->sites,
             (MpipSite){pool_printf(pool, "MPI_%s", span_copy(pool, call)), .calls = MISSING,
                        MISSING, MISSING, MISSING, MISSING, MISSING, MISSING, MISSING});
    return site;
}

static MpipSite *site_of_row(MpipReport *report)
{
    size_t site = fills_heading(report)
                      ? site_of(report, report->words.items[0], word_under(report, "Site"))
                      : NOT_FOUND;
    return site == NOT_FOUND ? NULL : &report->sites.items[site];
}

static bool read_rank(MpipReport *report)
{
    MpipTime time = {figure(report, "AppTime"), figure(report, "MPITime")};
    if (!fills_heading(report) || !known(time.wall + time.mpi))
        return false;
    if (span_is(report->words.items[0], "*"))
        report->sum = time;
    else if (figure(report, "Task") == (double)report->ranks.count)
        PUSH(report->writer->pool, report->ranks, time);
    else
        return false;
    return true;
}

/* The rows are labelled, and their columns do not line up with the words of the heading. */
static bool read_rank_statistic(MpipReport *report)
{
    const Span *words = report->words.items;
    if (report->words.count < 3)
        return false;
    MpipTime time = {amount(words[1]), amount(words[2])};
    if (span_is(words[0], "Max"))
        report->longest = time;
    else if (span_is(words[0], "Mean"))
        report->mean = time;
    else if (span_is(words[0], "Aggregate"))
        report->sum = time;
    return true;
}

static const char *name_between(MpipReport *report, size_t first, size_t end)
{
    if (first >= end)
        return NULL;
    Span name = span_between(report->words.items[first].at, span_end(report->words.items[end - 1]));
    return span_is(name, "[unknown]") ? NULL : span_copy(report->writer->pool, name);
}

/* "ID Lev FILE LINE FUNCTION CALL" or "ID Lev ADDRESS FUNCTION CALL"; only level 0 has a call. */
static bool read_frame(MpipReport *report)
{
    const Span *words = report->words.items;
    size_t end = report->words.count;
    if (end < 4 || !known(amount(words[1])))
        return false;
    size_t site = report->sites.count - 1;
    if (amount(words[1]) == 0)
        site = site_of(report, words[--end], words[0]);
    if (site >= report->sites.count)
        return false;

    size_t at = 3;
    MpipFrame frame = {.line = MISSING};
    if (span_starts(words[2], "0x")) {
        frame.address = name_between(report, 2, at);
    } else {
        while (at < end && !known(amount(words[at])))
            at++;
        frame.file = name_between(report, 2, at);
    }
    if (at < end && known(amount(words[at])))
        frame.line = amount(words[at++]);
    frame.line = frame.line > 0 ? frame.line : MISSING;
    frame.function = name_between(report, at, end);
    PUSH(report->writer->pool, report->sites.items[site].frames, frame);
    return true;
}

static bool read_top_time(MpipReport *report)
{
    MpipSite *site = site_of_row(report);
    if (site) {
        site->seconds = figure(report, "Time") * MILLISECOND;
        site->calls = figure(report, "Count");
    }
    return site && known(site->seconds);
}

static bool read_top_bytes(MpipReport *report)
{
    if (span_is(report->words.items[0], "Total")) /* the remark that -m adds */
        return true;
    MpipSite *site = site_of_row(report);
    if (site) {
        site->bytes = figure(report, "Total");
        site->calls = known_or(site->calls, figure(report, "Count"));
    }
    return site && known(site->bytes);
}

/* Under -e a mean has three decimals, and the share of MPI time can be the finer figure. */
static double seconds_of_row(const MpipReport *report, double mpi_seconds)
{
    double calls = figure(report, "Count");
    if (report->has_fixed_decimals && calls * 1e-3 * MILLISECOND > 1e-4 * mpi_seconds)
        return figure(report, "MPI%") / 100 * mpi_seconds;
    return calls * figure(report, "Mean") * MILLISECOND;
}

static bool add_visit(MpipReport *report, const MpipSite *site, MpipVisit visit)
{
    double rank = figure(report, "Rank");
    if (!(rank < (double)report->ranks.count) || !known(add_known(visit.seconds, visit.bytes)))
        return false;
    visit.site = (size_t)(site - report->sites.items);
    visit.rank = (size_t)rank;
    PUSH(report->writer->pool, report->visits, visit);
    return true;
}

static bool is_sum_row(const MpipReport *report)
{
    return span_is(word_under(report, "Rank"), "*");
}

static bool read_time(MpipReport *report)
{
    MpipSite *site = site_of_row(report);
    if (!site)
        return false;
    if (is_sum_row(report)) {
        site->calls = figure(report, "Count");
        site->seconds = known_or(site->seconds, seconds_of_row(report, report->sum.mpi));
        return known(site->calls + site->seconds);
    }
    double rank = figure(report, "Rank");
    double mpi = rank < (double)report->ranks.count ? report->ranks.items[(size_t)rank].mpi : 0;
    return add_visit(report, site,
                     (MpipVisit){.calls = figure(report, "Count"),
                                 .seconds = seconds_of_row(report, mpi),
                                 .min_seconds = figure(report, "Min") * MILLISECOND,
                                 .max_seconds = figure(report, "Max") * MILLISECOND,
                                 .bytes = MISSING});
}

/* mpiP may print another site's name in a sum row here, so those are passed over. */
static bool read_bytes(MpipReport *report)
{
    if (is_sum_row(report))
        return true;
    MpipSite *site = site_of_row(report);
    /* Both have four digits, so beyond that the mean is the more often exact. */
    double calls = figure(report, "Count"), bytes = figure(report, "Sum");
    if (bytes >= 1e4 && !report->has_fixed_decimals)
        bytes = calls * figure(report, "Mean");
    return site &&
           add_visit(report, site, (MpipVisit){.calls = calls, MISSING, MISSING, MISSING, bytes});
}

static bool read_concise_time(MpipReport *report)
{
    MpipSite *site = site_of_row(report);
    if (!site)
        return false;
    site->ranks = figure(report, "Tasks");
    site->seconds = site->ranks * figure(report, "Mean") * MILLISECOND;
    site->min_seconds = figure(report, "Min") * MILLISECOND;
    site->max_seconds = figure(report, "Max") * MILLISECOND;
    site->min_rank = figure(report, "MinRnk");
    site->max_rank = figure(report, "MaxRnk");
    return known(site->seconds);
}

static bool read_concise_bytes(MpipReport *report)
{
    MpipSite *site = site_of_row(report);
    if (site)
        site->bytes = figure(report, "Tasks") * figure(report, "Mean");
    return site && known(site->bytes);
}

static const MpipSection sections[] = {
    {"MPI Time*", read_rank},
    {"Task Time Statistics*", read_rank_statistic},
    {"Callsites:*", read_frame},
    {"Aggregate Time*", read_top_time},
    {"Aggregate*Size*bytes*", read_top_bytes},
    {"Callsite*all callsites*milliseconds*", read_concise_time},
    {"Callsite*all callsites*bytes*", read_concise_bytes},
    {"Callsite*milliseconds*", read_time},
    {"Callsite*bytes*", read_bytes},
    {"*", NULL},
};

static void begin_section(MpipReport *report, const char *title)
{
    bool (*ended)(MpipReport *) = report->section ? report->section->read_row : NULL;
    report->has_all_sites |= ended == read_frame || ended == read_time ||
                             ended == read_concise_time ||
                             (ended == read_top_time && report->rows < TOP_LIST_LENGTH);
    report->section = sections;
    while (!matches_any(title, report->section->titles))
        report->section++;
    report->heading.count = report->rows = 0;
    report->visits_before = report->visits.count;
    report->has_ended = matches_any(title, "End of Report*");
}

/* mpiP writes local time and no zone, so it is taken as it stands. */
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
    char *value = span_copy(writer->pool, span_trim(line)), *rest = NULL;
    if (span_is(key, "MPI Task Assignment")) {
        if (strtoul(value, &rest, 10) == report->hosts.count && *rest)
            PUSH(writer->pool, report->hosts, rest + strspn(rest, " \t"));
    } else if (span_is(key, "Command") && *value) {
        writer->command = value;
        writer->app = path_base(span_copy(writer->pool, (Span){value, strcspn(value, " ")}));
    } else if (span_is(key, "Version")) {
        writer->tool = pool_printf(writer->pool, "mpiP %s", value);
    } else if (span_is(key, "Start time")) {
        writer->started = parse_time(value);
    } else if (span_is(key, "Stop time")) {
        writer_measure(writer, "ended", parse_time(value));
    } else if (span_is(key, "Timer Used")) {
        writer_property(writer, SECTION_TOOL, "Timer", value);
    } else if (span_is(key, "MPIP env var") && !same(value, "[null]")) {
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
    else if (report->section && report->section->read_row)
        read_row(report, line, number);
}

static int by_rank_and_site(const void *left, const void *right)
{
    const MpipVisit *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->site, b->site);
}

/* Makes one visit of the line with a rank's times and the line with its bytes. */
static void join_visits(MpipReport *report)
{
    size_t kept = 0;
    SORT(report->visits, by_rank_and_site);
    EACH (visit, report->visits) {
        MpipVisit *last = kept ? &report->visits.items[kept - 1] : NULL;
        if (!last || by_rank_and_site(last, visit) != 0) {
            report->visits.items[kept++] = *visit;
            continue;
        }
        double bytes = add_known(last->bytes, visit->bytes);
        *last = known(visit->seconds) ? *visit : *last;
        last->bytes = bytes;
    }
    report->visits.count = kept;
}

void mpip_parse_end(MpipReport *report)
{
    if (report->section && report->section->read_row == read_bytes)
        report->visits.count = report->visits_before;
    join_visits(report);
}
