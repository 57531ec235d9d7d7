#include "ingest/mpip/sites.h"

/*
 * A library is loaded at a different page in each process, so only the last digits of an address
 * are the same in all.
 */
enum { PAGE_DIGITS = 3 };

/* The sum of the sites that are one place in the program. */
typedef struct {
    MpipSite sum;
    bool has_every_rank, has_moved;
    size_t rank;         /* the rank whose rows are being added */
    double rank_seconds; /* missing until the first of those rows */
} MergedSite;

typedef LIST(MergedSite) MergedSites;

const bool *mpip_sum_sites(MpipReport *report)
{
    Pool *pool = report->writer->pool;
    size_t count = report->sites.count;
    MpipRankRow *sums = NEW_ARRAY(pool, MpipRankRow, count + 1);
    bool *is_whole = NEW_ARRAY(pool, bool, count + 1);
    EACH (rank_row, report->rank_rows) {
        MpipRankRow *sum = &sums[rank_row->site];
        sum->calls += known(rank_row->seconds) ? rank_row->calls : 0;
        sum->seconds += known_or(rank_row->seconds, 0);
        sum->bytes += known_or(rank_row->bytes, 0);
    }
    for (size_t i = 0; i < count; i++) {
        MpipSite *site = &report->sites.items[i];
        is_whole[i] = sums[i].calls > 0 && sums[i].calls == site->calls;
        site->seconds = is_whole[i] ? sums[i].seconds : site->seconds;
        site->bytes = sums[i].bytes > 0 ? sums[i].bytes : site->bytes;
    }
    return is_whole;
}

int64_t mpip_call(CallWriter *calls, const MpipSite *site)
{
    return calls_define(calls, site->call, mpip_is_io(site) ? FAMILY_MPIIO : FAMILY_MPI);
}

static const char *address_end(const char *address)
{
    size_t length = strlen(address);
    return length > PAGE_DIGITS ? address + length - PAGE_DIGITS : address;
}

/* Adds the frames from `first` on, as "solve (cg.c:12) < main (main.c:40)". */
static void describe_frames(Text *text, const MpipSite *site, size_t first)
{
    for (size_t i = first; i < site->frames.count; i++) {
        const MpipFrame *frame = &site->frames.items[i];
        text_join(text, " < ", frame->function ? frame->function : "?");
        if (frame->file && known(frame->line))
            text_printf(text, " (%s:%.0f)", frame->file, frame->line);
        else if (frame->file)
            text_printf(text, " (%s)", frame->file);
        else if (frame->address)
            text_printf(text, " (0x...%s)", address_end(frame->address));
    }
}

static const char *address_of(const MpipSite *site)
{
    return site->frames.count ? site->frames.items[0].address : NULL;
}

static void forget_spread(MpipSite *site)
{
    site->ranks = site->min_seconds = site->min_rank = site->max_seconds = site->max_rank = MISSING;
}

static void add_site(MergedSite *merged, const MpipSite *site, bool is_whole)
{
    merged->sum.calls += site->calls;
    merged->sum.seconds += site->seconds;
    merged->sum.bytes += site->bytes;
    merged->has_every_rank &= is_whole;
    merged->has_moved |= !same(address_of(&merged->sum), address_of(site));
    forget_spread(&merged->sum);
}

/* Merges the sites, and fills `merged_of` with each site's index in the result. */
static MergedSites merge_sites(const MpipReport *report, const bool *is_whole, size_t *merged_of)
{
    Pool *pool = report->writer->pool;
    Interner keys = {pool};
    Text key = text_new(pool);
    MergedSites merged_sites = {0};
    EACH (site, report->sites) {
        size_t i = (size_t)(site - report->sites.items);
        text_clear(&key);
        text_add(&key, site->call);
        describe_frames(&key, site, 0);
        if (!site->frames.count)
            text_printf(&key, " %zu", i);
        merged_of[i] = intern(&keys, text_span(&key));
        if (merged_of[i] < merged_sites.count)
            add_site(&merged_sites.items[merged_of[i]], site, is_whole[i]);
        else
            PUSH(pool, merged_sites, (MergedSite){*site, is_whole[i], .rank_seconds = MISSING});
    }
    return merged_sites;
}

static void close_rank(MergedSite *merged)
{
    MpipSite *sum = &merged->sum;
    if (!known(merged->rank_seconds) || !merged->has_every_rank)
        return;
    sum->ranks = known_or(sum->ranks, 0) + 1;
    if (!(sum->min_seconds <= merged->rank_seconds)) {
        sum->min_seconds = merged->rank_seconds;
        sum->min_rank = (double)merged->rank;
    }
    if (!(sum->max_seconds >= merged->rank_seconds)) {
        sum->max_seconds = merged->rank_seconds;
        sum->max_rank = (double)merged->rank;
    }
    merged->rank_seconds = MISSING;
}

static void write_site(Writer *writer, CallWriter *calls, const MergedSite *merged, size_t id)
{
    const MpipSite *sum = &merged->sum;
    MpipFrame frame = sum->frames.count ? sum->frames.items[0] : (MpipFrame){.line = MISSING};
    if (merged->has_moved && frame.address)
        frame.address = pool_printf(writer->pool, "0x...%s", address_end(frame.address));
    Text callers = text_new(writer->pool);
    describe_frames(&callers, sum, 1);
    writer_put(writer,
               "call_site(id, call, file, line, function, address, callers, processes, calls,"
               " seconds, bytes, min_seconds, min_rank, max_seconds, max_rank)",
               VALUES(NUMBER(id), NUMBER(mpip_call(calls, sum)), TEXT(frame.file),
                      NUMBER(frame.line), TEXT(frame.function), TEXT(frame.address),
                      TEXT(callers.length ? callers.data : NULL), NUMBER(sum->ranks),
                      NUMBER(sum->calls), NUMBER(sum->seconds), NUMBER(sum->bytes),
                      NUMBER(sum->min_seconds), NUMBER(sum->min_rank), NUMBER(sum->max_seconds),
                      NUMBER(sum->max_rank)));
}

void mpip_write_sites(const MpipReport *report, const bool *is_whole, CallWriter *calls)
{
    size_t *merged_of = NEW_ARRAY(report->writer->pool, size_t, report->sites.count + 1);
    MergedSites merged_sites = merge_sites(report, is_whole, merged_of);
    if (!merged_sites.count)
        return;
    EACH (rank_row, report->rank_rows) {
        MergedSite *merged = &merged_sites.items[merged_of[rank_row->site]];
        if (merged->rank != rank_row->rank)
            close_rank(merged);
        merged->rank = rank_row->rank;
        merged->rank_seconds = add_known(merged->rank_seconds, rank_row->seconds);
    }
    size_t id = 0;
    EACH (merged, merged_sites) {
        close_rank(merged);
        if (known(merged->sum.seconds))
            write_site(report->writer, calls, merged, ++id);
    }
}
