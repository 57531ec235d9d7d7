/* Time in reading and writing. */
#include "analysis/calls/calls.h"
#include "analysis/findings/rules/libraries.h"
#include "analysis/findings/rules/rank_figures.h"

/* These fill a buffer, and are no requests to the disk. */
#define BUFFERED "fread*|fwrite*|fget*|fput*|fprintf*|fscanf*"

static bool has_io_calls(Run *run)
{
    const Balance *balance = balance_of(run, 0);
    return balance && known(balance->busiest->io) && !places_sampled(run, balance->source);
}

/* Samples show I/O too, so only an MPI profile is asked for the calls. */
static const Places *check_sampled_io(RuleContext *context)
{
    const Places *places = check_samples(context);
    if (same(context->needs, "samples") && known(metric_value(context->run, "mpi_percent")))
        check_needs(context, "io");
    if (places)
        check_names(context, threshold(context, "io-time.share"));
    return places;
}

static void sampled_io(RuleContext *context)
{
    const Places *places = check_sampled_io(context);
    if (!places)
        return;
    Finding finding = blame_code(context, places, &(CodeKind){"sampled", CATEGORY_IO});
    const char *inside = finding.evidence[0].value.text;
    if (inside && matches_any(inside, "*printf*|*scanf*|*strto*|*mpn_*"))
        finding.variant = "formatted";
    fire_if_large(context, finding);
}

/* Waiting for the one rank that does the I/O shows as imbalance, of which this is the cause. */
static void explain_imbalance(const RuleContext *context, Finding *finding)
{
    const Finding *imbalance = check_found(context, "rank-imbalance");
    if (finding && imbalance && *imbalance->at.rank == *finding->at.rank) {
        finding->parent = imbalance;
        finding->is_cause = true;
    }
}

static void io_time(RuleContext *context)
{
    const Table *calls = table_of(context->run, &io_calls_table, 0);
    if (!has_io_calls(context->run)) {
        sampled_io(context);
        return;
    }
    const Balance *balance = check_ranks(context, 1);
    if (!balance)
        return;
    Spread io = {0};
    EACH (rank, balance->ranks)
        spread_add(&io, known_or(rank->io, 0), (double)(rank - balance->ranks.items));
    if (!(io.max > threshold(context, "share") * context->whole))
        return;
    bool is_alone = io.count > 1 && io.max > threshold(context, "one_rank") * io.sum;
    Blame at = blame_rank(&balance->ranks.items[(size_t)io.max_at]);
    at.call = calls->rows.count ? table_text(calls, 0, "call") : NULL;
    double bytes = table_sum(calls, "bytes");
    Finding *finding = check_fire(
        context, (Finding){.variant = is_alone ? "alone" : NULL,
                           .seconds = is_alone ? io.max - spread_mean(io) : io.max,
                           .at = at,
                           .evidence = {time_blank(context, "most", io.max),
                                        BYTES_BLANK("bytes", bytes > 0 ? bytes : MISSING)}});
    if (is_alone)
        explain_imbalance(context, finding);
}

static void small_io(RuleContext *context)
{
    const Table *events = table_of(context->run, &io_events_table, 0);
    const Finding *parent = check_found(context, "io-time");
    bool has_calls = has_io_calls(context->run);
    if (!(has_calls ? check_ranks(context, 1) != NULL : check_sampled_io(context) != NULL) ||
        !parent)
        return;
    if (!events->rows.count || parent->source != events->source) {
        check_needs(context, has_calls ? "messages" : "requests");
        return;
    }
    double all = 0, small = 0, seconds = 0;
    size_t longest = NOT_FOUND;
    for (size_t row = 0; row < events->rows.count; row++) {
        double bytes = table_number(events, row, "bytes");
        if (!(bytes > 0) || matches_any(table_text(events, row, "call"), BUFFERED))
            continue;
        all += table_number(events, row, "calls");
        if (bytes >= threshold(context, "bytes"))
            continue;
        small += table_number(events, row, "calls");
        seconds += table_number(events, row, "seconds");
        longest = longest == NOT_FOUND ? row : longest;
    }
    if (!(small > threshold(context, "requests") && small > threshold(context, "small") * all))
        return;
    check_fire(
        context,
        (Finding){.seconds = parent->seconds * ratio(seconds, table_sum(events, "seconds")),
                  .at = {.call = table_text(events, longest, "call")},
                  .evidence = {COUNT_BLANK("requests", small), SHARE_BLANK("small", small / all),
                               BYTES_BLANK("limit", threshold(context, "bytes")),
                               BYTES_BLANK("usual", table_number(events, longest, "bytes"))}});
}

const Rule io_rules[] = {
    {"io-time", io_time, CONFIDENCE_HIGH},
    {"small-io", small_io, CONFIDENCE_HIGH, "io-time"},
    {NULL},
};
