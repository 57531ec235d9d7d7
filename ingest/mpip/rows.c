#include "ingest/mpip/rows.h"

#include <ctype.h>

#define MILLISECOND 1e-3

/* Returns the word under a heading. mpiP's options can move a column or leave it out. */
static Span word_under(const MpipReport *report, const char *heading)
{
    for (size_t i = 0; i < report->heading.count && i < report->words.count; i++)
        if (same(report->heading.items[i], heading))
            return report->words.items[i];
    return span_of("");
}

static double figure(const MpipReport *report, const char *heading)
{
    return parse_amount(word_under(report, heading));
}

static bool fills_heading(const MpipReport *report)
{
    return report->words.count == report->heading.count;
}

/*
 * Returns the site's index, adding the site if it is new, or NOT_FOUND if the row has no valid id.
 */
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
    MpipTime time = {parse_amount(words[1]), parse_amount(words[2])};
    if (span_is(words[0], "Max"))
        report->longest = time;
    else if (span_is(words[0], "Mean"))
        report->mean = time;
    else if (span_is(words[0], "Aggregate"))
        report->sum = time;
    if (span_is(words[0], "Min")) {
        report->shortest = time;
        report->least_mpi_rank =
            report->words.count > 3 ? parse_amount(LAST(report->words)) : MISSING;
    }
    return true;
}

static const char *name_between(MpipReport *report, size_t first, size_t end)
{
    if (first >= end)
        return NULL;
    Span name = span_between(report->words.items[first].at, span_end(report->words.items[end - 1]));
    return span_is(name, "[unknown]") ? NULL : span_copy(report->writer->pool, name);
}

/*
 * Reads "ID Lev FILE LINE FUNCTION CALL" or "ID Lev ADDRESS FUNCTION CALL". Only level 0 has a
 * call.
 */
static bool read_frame(MpipReport *report)
{
    const Span *words = report->words.items;
    size_t end = report->words.count;
    if (end < 4 || !known(parse_amount(words[1])))
        return false;
    size_t site = report->sites.count - 1;
    if (parse_amount(words[1]) == 0)
        site = site_of(report, words[--end], words[0]);
    if (site >= report->sites.count)
        return false;

    size_t at = 3;
    MpipFrame frame = {.line = MISSING};
    if (span_starts(words[2], "0x")) {
        frame.address = name_between(report, 2, at);
    } else {
        while (at < end && !known(parse_amount(words[at])))
            at++;
        frame.file = name_between(report, 2, at);
    }
    if (at < end && known(parse_amount(words[at])))
        frame.line = parse_amount(words[at++]);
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

/* Under mpiP's -e a mean has only three decimals, so the share of MPI time can be more precise. */
static double seconds_of_row(const MpipReport *report, double mpi_seconds)
{
    double calls = figure(report, "Count");
    if (report->has_fixed_decimals && calls * 1e-3 * MILLISECOND > 1e-4 * mpi_seconds)
        return figure(report, "MPI%") / 100 * mpi_seconds;
    return calls * figure(report, "Mean") * MILLISECOND;
}

static bool add_rank_row(MpipReport *report, const MpipSite *site, MpipRankRow rank_row)
{
    double rank = figure(report, "Rank");
    if (!(rank < (double)report->ranks.count) ||
        !known(add_known(rank_row.seconds, rank_row.bytes)))
        return false;
    rank_row.site = (size_t)(site - report->sites.items);
    rank_row.rank = (size_t)rank;
    PUSH(report->writer->pool, report->rank_rows, rank_row);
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
    return add_rank_row(report, site,
                        (MpipRankRow){.calls = figure(report, "Count"),
                                      .seconds = seconds_of_row(report, mpi),
                                      .min_seconds = figure(report, "Min") * MILLISECOND,
                                      .max_seconds = figure(report, "Max") * MILLISECOND,
                                      .bytes = MISSING});
}

/* mpiP may print another site's name in a sum row here, so those rows are skipped. */
static bool read_bytes(MpipReport *report)
{
    if (is_sum_row(report))
        return true;
    MpipSite *site = site_of_row(report);
    /* Sum and mean both have four digits. For a larger sum, the mean is more often exact. */
    double calls = figure(report, "Count"), bytes = figure(report, "Sum");
    if (bytes >= 1e4 && !report->has_fixed_decimals)
        bytes = calls * figure(report, "Mean");
    return site && add_rank_row(report, site,
                                (MpipRankRow){.calls = calls, MISSING, MISSING, MISSING, bytes});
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

const MpipSection *mpip_section(const char *title)
{
    static const MpipSection sections[] = {
        {"MPI Time*", read_rank},
        {"Task Time Statistics*", read_rank_statistic},
        {"Callsites:*", read_frame, LISTS_ALL_SITES},
        {"Aggregate Time*", read_top_time, LISTS_TOP_SITES},
        {"Aggregate*Size*bytes*", read_top_bytes},
        {"Callsite*all callsites*milliseconds*", read_concise_time, LISTS_ALL_SITES},
        {"Callsite*all callsites*bytes*", read_concise_bytes},
        {"Callsite*milliseconds*", read_time, LISTS_ALL_SITES},
        {"Callsite*bytes*", read_bytes, LISTS_BYTES},
        {"*", NULL},
    };
    const MpipSection *section = sections;
    while (!matches_any(title, section->titles))
        section++;
    return section;
}
