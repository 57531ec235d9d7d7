/* What single MPI calls cost, and what only shows up in them. */
#include "analysis/calls.h"
#include "analysis/rules/crowd.h"
#include "analysis/rules/placement.h"

#define BLOCKING_P2P \
    "MPI_Wait*|MPI_Test*|MPI_Probe|MPI_Iprobe|MPI_Recv|MPI_Send|MPI_Ssend|MPI_Sendrecv*"
#define SAME_COUNT 1.01
#define LARGE_BUFFER 65536.0

static const Table *calls_of(Check *check, const Balance *balance)
{
    const Table *calls = balance ? table_of(check->run, &mpi_calls_table, 0) : NULL;
    if (calls && calls->source != balance->source)
        return check_needs(check, "mpi");
    if (calls && known(source_measure(check->run, calls->source, "calls_are_partial")))
        check_needs(check, "calls-by-rank"); /* the calls that it has may still fire */
    return calls;
}

typedef struct {
    const char *name;
    double mean, least, most, count, bytes; /* for each rank; bytes for each call */
    const Rank *last;                       /* who waits least, and so arrives last */
} Collective;

typedef LIST(Collective) Collectives;

/* The blocking ones that all ranks call equally often, as only there do they meet. */
static Collectives collectives_of(Check *check)
{
    const Balance *balance = check_ranks(check, 2);
    Collectives all = {0};
    if (!calls_of(check, balance))
        return all;
    EACH_ROW (
        row, check->run->store,
        "SELECT name, seconds / processes, min_seconds, max_seconds, max_calls, bytes / calls,"
        " min_process FROM call JOIN call_total AS t ON t.source = ?1 AND region = 0"
        " AND t.call = call.id WHERE call.source = ?1 AND family = 'mpi'"
        " AND role = 'collective' AND name NOT GLOB 'MPI_I*' AND processes = ?2"
        " AND max_calls <= ?3 * min_calls ORDER BY seconds DESC, name",
        VALUES(NUMBER(balance->source->id), NUMBER(balance->ranks.count), NUMBER(SAME_COUNT))) {
        Collective call = {0};
        query_read(&row, 0, check->run->pool, TEXTS(&call.name),
                   NUMBERS(&call.mean, &call.least, &call.most, &call.count, &call.bytes));
        size_t place = balance_find(balance, query_id(&row, 6));
        call.last = place == NOT_FOUND ? balance->busiest : &balance->ranks.items[place];
        PUSH(check->run->pool, all, call);
    }
    return all;
}

static void collective_wait(Check *check)
{
    Collectives calls = collectives_of(check);
    EACH (call, calls) {
        Culprit at = blame_rank(call->last);
        at.call = call->name;
        if (!(call->mean - call->least > threshold(check, "share") * check->whole))
            continue;
        Finding *finding =
            check_fire(check, (Finding){.seconds = call->mean - call->least,
                                        .at = at,
                                        .evidence = {time_blank(check, "least", call->least),
                                                     time_blank(check, "most", call->most),
                                                     site_blank(check, call->name)}});
        if (finding && !finding->parent) {
            /* The totals are even, so the ranks are late at different points of the program. */
            finding->variant = "alone";
            finding->parent = check_found(check, "master-worker|communication");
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

static void collective_cost(Check *check)
{
    Collectives calls = collectives_of(check);
    EACH (call, calls)
        if (call->least > threshold(check, "share") * check->whole)
            check_fire(
                check,
                (Finding){.variant = kind_of(call),
                          .seconds = call->least,
                          .at = {.call = call->name},
                          .evidence = {
                              COUNT_BLANK("calls", call->count),
                              {"each", UNIT_DURATION, NUMBER(call->least / call->count)},
                              BYTES_BLANK("bytes", call->bytes > 0 ? round(call->bytes) : MISSING),
                              site_blank(check, call->name)}});
}

/* Each rank's time in the calls with those names or roles. The longest is named. */
static Spread time_in(const Check *check, const Table *calls, const char *key, const char *patterns,
                      const char **longest)
{
    const Balance *balance = balance_of(check->run, 0);
    double *sums = NEW_ARRAY(check->run->pool, double, balance->ranks.count);
    for (size_t row = 0; row < calls->rows.count; row++) {
        if (!matches_any(table_text(calls, row, key), patterns))
            continue;
        const double *seconds = call_seconds_by_rank(check->run, 0, table_text(calls, row, "call"));
        for (size_t i = 0; i < balance->ranks.count; i++)
            sums[i] += known_or(seconds[i], 0);
        *longest = *longest ? *longest : table_text(calls, row, "call");
    }
    Spread spread = {0};
    for (size_t i = 0; i < balance->ranks.count; i++)
        spread_add(&spread, sums[i], balance->ranks.items[i].rank);
    return spread;
}

static bool has_measure(const Check *check, const char *key)
{
    return source_measure(check->run, check->source, key) > 0;
}

/* Whether communication is poor enough for a symptom to be worth a finding. */
static bool is_suspect(const Check *check)
{
    return balance_of(check->run, 0)->communication_efficiency <
           threshold(check, "communication_efficiency");
}

static void small_messages(Check *check)
{
    const Table *calls = calls_of(check, check_ranks(check, 2));
    if (!calls || sends_nothing(check))
        return;
    if (!has_measure(check, "ranks_with_events") &&
        !table_of(check->run, &mpi_events_table, 0)->rows.count) {
        check_needs(check, "messages");
        return;
    }
    if (!is_suspect(check))
        return;
    Finding finding = {0};
    double small = 0, sends = 0, usual = MISSING, limit = threshold(check, "bytes");
    EACH_ROW (row, check->run->store,
              "SELECT name, bytes, total(calls) FROM event_total AS t JOIN call ON call.source = ?1"
              " AND call.id = t.call WHERE t.source = ?1 AND family = 'mpi' AND role = 'send'"
              " AND bytes NOT NULL GROUP BY call.id, bytes ORDER BY 3 DESC, 1, 2",
              VALUES(NUMBER(calls->source->id))) {
        sends += query_number(&row, 2);
        if (query_number(&row, 1) > limit)
            continue;
        small += query_number(&row, 2);
        if (!finding.at.call)
            query_read(&row, 0, check->run->pool, TEXTS(&finding.at.call), NUMBERS(&usual));
    }
    double ranks = known_or(source_measure(check->run, calls->source, "ranks_with_events"),
                            (double)balance_of(check->run, 0)->ranks.count);
    double rate = ratio(sends, ranks * check->whole);
    if (!(small >= threshold(check, "small") * sends && rate > threshold(check, "rate")))
        return;
    const char *longest = NULL;
    finding.seconds =
        spread_mean(time_in(check, calls, "role", "send|receive|wait", &longest)) * small / sends;
    const Blank evidence[] = {COUNT_BLANK("rate", round(rate)), SHARE_BLANK("small", small / sends),
                              BYTES_BLANK("limit", limit), BYTES_BLANK("usual", usual),
                              site_blank(check, finding.at.call)};
    memcpy(finding.evidence, evidence, sizeof evidence);
    check_fire(check, finding);
}

static void message_wait(Check *check)
{
    const Table *calls = calls_of(check, check_ranks(check, 2));
    const char *longest = NULL;
    if (!calls)
        return;
    Spread waits = time_in(check, calls, "call", BLOCKING_P2P, &longest);
    if (!(spread_mean(waits) > threshold(check, "share") * check->whole))
        return;
    check_fire(check, (Finding){.variant = matches_any(longest, "MPI_Wait*|MPI_Test*|MPI_I*probe")
                                               ? NULL
                                               : "blocking",
                                .seconds = waits.min,
                                .at = {.call = longest},
                                .evidence = {time_blank(check, "mean", spread_mean(waits)),
                                             site_blank(check, longest)}});
}

static void placement(Check *check)
{
    const Balance *balance = check_ranks(check, 2);
    const Table *calls = calls_of(check, balance);
    if (!calls || sends_nothing(check))
        return;
    if (!(metric_value(check->run, "hosts") > 1))
        check_needs(check, "nodes");
    else if (!has_measure(check, "ranks_with_peers"))
        check_needs(check, need_for_peers(check));
    else if (has_measure(check, "peers_are_local"))
        check_needs(check, "world-peers");
    if (check->needs || !is_suspect(check))
        return;
    Placement found = placement_of(check->run, balance);
    double cut = 1 - found.regrouped / found.off_node;
    const char *longest = NULL;
    if (found.off_node > threshold(check, "off_node") && cut >= threshold(check, "cut"))
        check_fire(
            check,
            (Finding){.variant = found.is_cyclic ? "cyclic" : NULL,
                      .seconds =
                          time_in(check, calls, "role", "send|receive|wait", &longest).min * cut,
                      .evidence = {SHARE_BLANK("off_node", found.off_node),
                                   SHARE_BLANK("regrouped", found.regrouped)}});
}

const Rule message_rules[] = {
    {"collective-wait", collective_wait, CONFIDENCE_HIGH, "rank-imbalance"},
    {"collective-cost", collective_cost, CONFIDENCE_HIGH, "communication", .is_cause = true},
    {"small-messages", small_messages, CONFIDENCE_LOW, "communication", .is_cause = true},
    {"message-wait", message_wait, CONFIDENCE_HIGH, "communication"},
    {"placement", placement, CONFIDENCE_LOW, "communication"},
    {NULL},
};
