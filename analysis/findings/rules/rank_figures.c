#include "analysis/findings/rules/rank_figures.h"

#include "analysis/calls/call_sites.h"
#include "analysis/calls/calls.h"
#include "analysis/run_store.h"
#include "analysis/statistics.h"

Blame blame_rank(const Rank *rank)
{
    return (Blame){&rank->rank, rank->host};
}

Argument site_arg(const RuleContext *context, const char *calls)
{
    CallSite site = calls ? main_call_site(context->run, calls) : (CallSite){NULL};
    /* The sentence says "most", so the site needs a majority. */
    return CODE_ARG("site", site.percent > 50 ? site.where : NULL);
}

const char *need_for_peers(const RuleContext *context)
{
    return table_of(context->run, &mpi_events_table, 0)->rows.count ? "peers" : "messages";
}

bool sends_nothing(const RuleContext *context)
{
    const Table *calls = table_of(context->run, &mpi_calls_table, 0);
    for (size_t row = 0; row < calls->rows.count; row++)
        if (matches_any(table_text(calls, row, "role"), "send|receive|wait"))
            return false;
    return calls->rows.count &&
           !source_flag(context->run, calls->source, MEASURE_CALLS_ARE_PARTIAL);
}

double rank_median(Run *run, const Balance *balance, const double *values)
{
    Numbers copy = {0};
    for (size_t i = 0; i < balance->ranks.count; i++)
        if (known(values[i]))
            PUSH(run->pool, copy, values[i]);
    return sort_for_median(copy.items, copy.count);
}

/* The rank that sends or receives the most messages. */
typedef struct {
    double rank, share;
} Hub;

static const void *find_hub(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    Hub *hub = NEW(run->pool, Hub);
    *hub = (Hub){MISSING, MISSING};
    EACH_ROW (row, run->store,
              "SELECT rank, max(sent_messages + inbound_messages) / sum(sent_messages)"
              " FROM rank_traffic WHERE source = ?",
              VALUES(NUMBER(((const Source *)source)->id)))
        query_read(&row, 0, run->pool, TEXTS(NULL), NUMBERS(&hub->rank, &hub->share));
    return hub;
}

Master master_of(const RuleContext *context, const Balance *balance)
{
    const Hub *hub = run_memo(context->run, find_hub, balance->source, 0);
    Master master = {NULL, hub->share > 1 ? 1 : hub->share};
    if (balance->ranks.count < FEWEST_FOR_MASTER ||
        !(master.share > threshold(context, "master-worker.messages")) ||
        source_measure(context->run, balance->source, MEASURE_RANKS_WITH_PEERS) <
            (double)balance->ranks.count)
        return master;
    EACH (rank, balance->ranks)
        if (rank->rank == hub->rank)
            master.rank = rank;
    return master;
}

NodeFigures node_medians(Run *run, const Balance *balance, const double *values)
{
    Interner hosts = {run->pool};
    LIST(Numbers) groups = {0};
    NodeFigures nodes = {0};
    for (size_t i = 0; i < balance->ranks.count; i++) {
        const char *host = balance->ranks.items[i].host;
        if (!host || !known(values[i]))
            return (NodeFigures){0};
        size_t number = intern(&hosts, span_of(host));
        if (number == groups.count) {
            PUSH(run->pool, groups, (Numbers){0});
            PUSH(run->pool, nodes, (NodeFigure){host});
        }
        PUSH(run->pool, groups.items[number], values[i]);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        Numbers group = groups.items[i];
        sort_for_median(group.items, group.count);
        nodes.items[i].ranks = group.count;
        nodes.items[i].median = group.items[(group.count - 1) / 2];
    }
    return nodes;
}
