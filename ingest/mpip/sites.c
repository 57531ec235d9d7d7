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
} Place;

typedef LIST(Place) Places;

const bool *mpip_sum_sites(MpipReport *report)
{
    Pool *pool = report->writer->pool;
    size_t count = report->sites.count;
    MpipVisit *sums = NEW_ARRAY(pool, MpipVisit, count + 1);
    bool *is_whole = NEW_ARRAY(pool, bool, count + 1);
    EACH (visit, report->visits) {
        MpipVisit *sum = &sums[visit->site];
        sum->calls += known(visit->seconds) ? visit->calls : 0;
        sum->seconds += known_or(visit->seconds, 0);
        sum->bytes += known_or(visit->bytes, 0);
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

static void add_site(Place *place, const MpipSite *site, bool is_whole)
{
    place->sum.calls += site->calls;
    place->sum.seconds += site->seconds;
    place->sum.bytes += site->bytes;
    place->has_every_rank &= is_whole;
    place->has_moved |= !same(address_of(&place->sum), address_of(site));
    forget_spread(&place->sum);
}

/* Merges the sites, and fills `merged_of` with each site's index in the result. */
static Places find_places(const MpipReport *report, const bool *is_whole, size_t *place_of)
{
    Pool *pool = report->writer->pool;
    Interner keys = {pool};
    Text key = text_new(pool);
    Places places = {0};
    EACH (site, report->sites) {
        size_t i = (size_t)(site - report->sites.items);
        text_clear(&key);
        text_add(&key, site->call);
        describe_frames(&key, site, 0);
        if (!site->frames.count)
            text_printf(&key, " %zu", i);
        place_of[i] = intern(&keys, text_span(&key));
        if (place_of[i] < places.count)
            add_site(&places.items[place_of[i]], site, is_whole[i]);
        else
            PUSH(pool, places, (Place){*site, is_whole[i], .rank_seconds = MISSING});
    }
    return places;
}

static void close_rank(Place *place)
{
    MpipSite *sum = &place->sum;
    if (!known(place->rank_seconds) || !place->has_every_rank)
        return;
    sum->ranks = known_or(sum->ranks, 0) + 1;
    if (!(sum->min_seconds <= place->rank_seconds)) {
        sum->min_seconds = place->rank_seconds;
        sum->min_rank = (double)place->rank;
    }
    if (!(sum->max_seconds >= place->rank_seconds)) {
        sum->max_seconds = place->rank_seconds;
        sum->max_rank = (double)place->rank;
    }
    place->rank_seconds = MISSING;
}

static void write_place(Writer *writer, CallWriter *calls, const Place *place, size_t id)
{
    const MpipSite *sum = &place->sum;
    MpipFrame frame = sum->frames.count ? sum->frames.items[0] : (MpipFrame){.line = MISSING};
    if (place->has_moved && frame.address)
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
    size_t *place_of = NEW_ARRAY(report->writer->pool, size_t, report->sites.count + 1);
    Places places = find_places(report, is_whole, place_of);
    if (!places.count)
        return;
    EACH (visit, report->visits) {
        Place *place = &places.items[place_of[visit->site]];
        if (place->rank != visit->rank)
            close_rank(place);
        place->rank = visit->rank;
        place->rank_seconds = add_known(place->rank_seconds, visit->seconds);
    }
    size_t id = 0;
    EACH (place, places) {
        close_rank(place);
        if (known(place->sum.seconds))
            write_place(report->writer, calls, place, ++id);
    }
}
