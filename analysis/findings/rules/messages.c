/* Rules about the cost of particular MPI calls, and about faults that show only in those calls. */
#include "analysis/calls/calls.h"
#include "analysis/findings/rules/placement.h"
#include "analysis/findings/rules/rank_figures.h"
#include "analysis/run_store.h"

#define BLOCKING_P2P \
    "MPI_Wait*|MPI_Test*|MPI_Probe|MPI_Iprobe|MPI_Recv|MPI_Send|MPI_Ssend|MPI_Sendrecv*"
#define SAME_COUNT 1.01
#define LARGE_BUFFER 65536.0

static const Table *calls_of(RuleContext *context, const Balance *balance)
{
    const Table *calls = balance ? table_of(context->run, &mpi_calls_table, 0) : NULL;
    if (calls && (calls->source != balance->source || balance->is_sampled))
        return check_needs(context, "mpi");
    if (calls && source_flag(context->run, calls->source, MEASURE_CALLS_ARE_PARTIAL))
        /* The calls that were timed may still fire the rule. */
        check_needs(context, "calls-by-rank");
    return calls;
}

typedef struct {
    const char *name;

    /* Times and counts are per rank, and bytes are per call. */
    double mean, least, most, count, bytes;

    const Rank *last; /* the rank that waits least, and so arrives last */
} Collective;

typedef LIST(Collective) Collectives;

/*
 * Returns the blocking collectives that all ranks call equally often. Only in those are all the
 * ranks known to wait for each other.
 */
static Collectives collectives_of(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    Collectives all = {0};
    const Table *calls = calls_of(context, balance);
    if (!calls)
        return all;
    double others = 0; /* the mean time in the collectives that cannot be judged */
    for (size_t row = 0; row < calls->rows.count; row++)
        if (same(table_text(calls, row, "role"), role_name(ROLE_COLLECTIVE)))
            others += known_or(table_number(calls, row, "mean_seconds"), 0);
    EACH_ROW (
        row, context->run->store,
        "SELECT name, seconds / processes, min_seconds, max_seconds, max_calls, bytes / calls,"
        " min_process FROM call JOIN call_total AS t ON t.source = ?1 AND region = 0"
        " AND t.call = call.id WHERE call.source = ?1 AND family = 'mpi'"
        " AND role = 'collective' AND name NOT GLOB 'MPI_I*' AND processes = ?2"
        " AND max_calls <= ?3 * min_calls ORDER BY seconds DESC, name",
        VALUES(NUMBER(balance->source->id), NUMBER(balance->ranks.count), NUMBER(SAME_COUNT))) {
        Collective call = {0};
        query_read(&row, 0, context->run->pool, TEXTS(&call.name),
                   NUMBERS(&call.mean, &call.least, &call.most, &call.count, &call.bytes));
        size_t place = balance_find(balance, query_id(&row, 6));
        call.last = place == NOT_FOUND ? balance->busiest : &balance->ranks.items[place];
        PUSH(context->run->pool, all, call);
        others -= call.mean;
    }
    if (!context->needs && others > threshold(context, "share") * context->whole)
        check_needs(context, "like-collectives");
    return all;
}

static void collective_wait(RuleContext *context)
{
    Collectives calls = collectives_of(context);
    EACH (call, calls) {
        Blame at = blame_rank(call->last);
        at.call = call->name;
        if (!(call->mean - call->least > threshold(context, "share") * context->whole))
            continue;
        Finding *finding =
            check_fire(context, (Finding){.seconds = call->mean - call->least,
                                          .at = at,
                                          .evidence = {time_arg(context, "least", call->least),
                                                       time_arg(context, "most", call->most),
                                                       site_arg(context, call->name)}});
        if (finding && !finding->parent) {
            /*
             * The ranks' total work is even, so different ranks are late at different points of the
             * program.
             */
            finding->variant = "alone";
            finding->parent = check_found(context, "master-worker|communication");
        }
    }
}

static const char *kind_of(const Collective *call)
{
    if (matches_any(call->name, "MPI_Barrier"))
        return "barrier";
    if (call->bytes >= LARGE_BUFFER ||
        (matches_any(call->name, "*Alltoall*") && !(call->bytes < 256)))
        return "bulk";
    return matches_any(call->name, "*reduce*") ? "reduction" : NULL;
}

static void collective_cost(RuleContext *context)
{
    Collectives calls = collectives_of(context);
    EACH (call, calls)
        if (call->least > threshold(context, "share") * context->whole)
            check_fire(
                context,
                (Finding){
                    .variant = kind_of(call),
                    .seconds = call->least,
                    .at = {.call = call->name},
                    .evidence = {COUNT_ARG("calls", call->count),
                                 {"each", UNIT_DURATION, NUMBER(call->least / call->count)},
                                 BYTES_ARG("bytes", call->bytes > 0 ? round(call->bytes) : MISSING),
                                 site_arg(context, call->name)}});
}

/*
 * Returns the spread of the ranks' time in the calls whose column `key` matches the patterns. Sets
 * `longest` to the longest of those calls.
 */
static Spread time_in(const RuleContext *context, const Table *calls, const char *key,
                      const char *patterns, const char **longest)
{
    const Balance *balance = balance_of(context->run, 0);
    double *sums = NEW_ARRAY(context->run->pool, double, balance->ranks.count);
    for (size_t row = 0; row < calls->rows.count; row++) {
        if (!matches_any(table_text(calls, row, key), patterns))
            continue;
        const double *seconds =
            call_seconds_by_rank(context->run, 0, table_text(calls, row, "call"));
        for (size_t i = 0; i < balance->ranks.count; i++)
            sums[i] += known_or(seconds[i], 0);
        *longest = *longest ? *longest : table_text(calls, row, "call");
    }
    Spread spread = {0};
    for (size_t i = 0; i < balance->ranks.count; i++)
        spread_add(&spread, sums[i], balance->ranks.items[i].rank);
    return spread;
}

static bool has_measure(const RuleContext *context, Measure key)
{
    return source_measure(context->run, context->source, key) > 0;
}

/* Tells whether communication is inefficient enough for a symptom to be worth a finding. */
static bool is_suspect(const RuleContext *context)
{
    return balance_of(context->run, 0)->communication_efficiency <
           threshold(context, "communication_efficiency");
}

static void small_messages(RuleContext *context)
{
    const Table *calls = calls_of(context, check_ranks(context, 2));
    if (!calls || sends_nothing(context))
        return;
    if (!has_measure(context, MEASURE_RANKS_WITH_EVENTS) &&
        !table_of(context->run, &mpi_events_table, 0)->rows.count) {
        check_needs(context, "messages");
        return;
    }
    if (!is_suspect(context))
        return;
    Finding finding = {0};
    double small = 0, sends = 0, usual = MISSING, limit = threshold(context, "bytes");
    EACH_ROW (row, context->run->store,
              "SELECT name, bytes, total(calls) FROM event_total AS t JOIN call ON call.source = ?1"
              " AND call.id = t.call WHERE t.source = ?1 AND family = 'mpi' AND role = 'send'"
              " AND bytes NOT NULL GROUP BY call.id, bytes ORDER BY 3 DESC, 1, 2",
              VALUES(NUMBER(calls->source->id))) {
        sends += query_number(&row, 2);
        if (query_number(&row, 1) > limit)
            continue;
        small += query_number(&row, 2);
        if (!finding.at.call)
            query_read(&row, 0, context->run->pool, TEXTS(&finding.at.call), NUMBERS(&usual));
    }
    double ranks = known_or(source_measure(context->run, calls->source, MEASURE_RANKS_WITH_EVENTS),
                            (double)balance_of(context->run, 0)->ranks.count);
    check_on_ranks(context, ranks);
    double rate = ratio(sends, ranks * context->whole);
    if (!(small >= threshold(context, "small") * sends && rate > threshold(context, "rate")))
        return;
    const char *longest = NULL;
    finding.seconds =
        spread_mean(time_in(context, calls, "role", "send|receive|wait", &longest)) * small / sends;
    const Argument evidence[] = {COUNT_ARG("rate", round(rate)), SHARE_ARG("small", small / sends),
                                 BYTES_ARG("limit", limit), BYTES_ARG("usual", usual),
                                 site_arg(context, finding.at.call)};
    memcpy(finding.evidence, evidence, sizeof evidence);
    check_fire(context, finding);
}

static void message_wait(RuleContext *context)
{
    const Table *calls = calls_of(context, check_ranks(context, 2));
    const char *longest = NULL;
    if (!calls)
        return;
    Spread waits = time_in(context, calls, "call", BLOCKING_P2P, &longest);
    if (!(spread_mean(waits) > threshold(context, "share") * context->whole))
        return;
    /* The rule must not pass if the shortest wait turns out too small to report. */
    check_needs(context, "even-waits");
    check_fire(context, (Finding){.variant = matches_any(longest, "MPI_Wait*|MPI_Test*|MPI_I*probe")
                                                 ? NULL
                                                 : "blocking",
                                  .seconds = waits.min,
                                  .at = {.call = longest},
                                  .evidence = {time_arg(context, "mean", spread_mean(waits)),
                                               site_arg(context, longest)}});
}

static void placement(RuleContext *context)
{
    const Balance *balance = check_ranks(context, 2);
    const Table *calls = calls_of(context, balance);
    if (!calls || sends_nothing(context))
        return;
    if (!(metric_value(context->run, METRIC_HOSTS) > 1))
        check_needs(context, "nodes");
    else if (!has_measure(context, MEASURE_RANKS_WITH_PEERS))
        check_needs(context, need_for_peers(context));
    else if (source_flag(context->run, context->source, MEASURE_PEERS_ARE_LOCAL))
        check_needs(context, "world-peers");
    if (context->needs || !is_suspect(context))
        return;
    check_on_ranks(context,
                   source_measure(context->run, context->source, MEASURE_RANKS_WITH_PEERS));
    Placement found = placement_of(context->run, balance);
    double cut = 1 - found.regrouped / found.off_node;
    const char *longest = NULL;
    if (found.off_node > threshold(context, "off_node") && cut >= threshold(context, "cut"))
        check_fire(
            context,
            (Finding){.variant = found.is_cyclic ? "cyclic" : NULL,
                      .seconds =
                          time_in(context, calls, "role", "send|receive|wait", &longest).min * cut,
                      .evidence = {SHARE_ARG("off_node", found.off_node),
                                   SHARE_ARG("regrouped", found.regrouped)}});
}

const Rule message_rules[] = {
    {"collective-wait", collective_wait, CONFIDENCE_HIGH, "rank-imbalance"},
    {"collective-cost", collective_cost, CONFIDENCE_HIGH, "communication", .is_cause = true,
     .topic = "collective-wait"},
    {"small-messages", small_messages, CONFIDENCE_LOW, "communication", .is_cause = true},
    {"message-wait", message_wait, CONFIDENCE_HIGH, "communication", .topic = "communication"},
    {"placement", placement, CONFIDENCE_LOW, "communication"},
    {NULL},
};
