#include "analysis/findings/rules/code.h"

#include "analysis/statistics.h"
#include "analysis/time/workers.h"

#define MOST 0.5
#define NOTABLE_PERCENT 10

double thread_time(const RuleContext *context, const Place *thread)
{
    if (!thread->parent) /* the whole run, where a tool gave no threads */
        return context->whole;
    return context->is_timed ? thread->seconds : thread->weight;
}

double thread_time_in(const RuleContext *context, const Places *places, const Place *thread,
                      const char *categories)
{
    double percent = 0;
    for (size_t i = 0; i < places->categories.count; i++)
        if (matches_any(places->categories.items[i], categories))
            percent += thread->percents[i];
    return thread_time(context, thread) * percent / 100;
}

Blame blame_thread(const Places *places, const Place *thread)
{
    const Place *process = thread->parent;
    if (!process || places->threads.count < 2)
        return (Blame){0};
    return (Blame){process->is_rank ? &process->number : NULL,
                   places->run.parts.count > 1 ? process->parent->name : NULL,
                   .thread = process->parts.count > 1 ? thread : NULL};
}

HotList hot_functions(Run *run, const Source *source, const Place *thread)
{
    const Functions *functions = functions_in(run, source);
    HotList list = {0};
    if (!thread->parent || places_sampled(run, source)->threads.count == 1) {
        EACH (function, functions->all)
            PUSH(run->pool, list, (Hot){function, function->self_percent / 100});
        return list;
    }
    EACH_ROW (row, run->store,
              "SELECT function, percent FROM function_time WHERE source = ?1 AND thread = ?2"
              " AND percent > 0 ORDER BY percent DESC, function",
              VALUES(NUMBER(source->id), NUMBER(thread->id))) {
        Hot hot = {function_find(functions, query_id(&row, 0)), query_number(&row, 1) / 100};
        if (hot.function)
            PUSH(run->pool, list, hot);
    }
    return list;
}

Caller if_notable(Caller caller)
{
    return caller.percent >= NOTABLE_PERCENT ? caller : (Caller){NULL, MISSING};
}

bool is_unresolved(const Function *function)
{
    return matches_any(function->name, "\\[*|0x*|unknown*");
}

bool has_name(const Function *function)
{
    /* In a stripped library, tools blame the last exported symbol for all that follows it. */
    const char *impostors = "omp_get_num_procs|omp_fulfill_event|f64xsubf128|f32xsubf64x";
    return function && !is_unresolved(function) && !matches_any(function->name, impostors);
}

bool has_module(const Function *function)
{
    return function && function->module &&
           !matches_any(function->module, "unknown*|\\[unknown*|anon|\\[anon*|//anon");
}

bool is_interpreter(const char *module)
{
    return module && matches_any(module, "python|python[23]*|libpython*|libR.so*|perl|perl5*|"
                                         "libperl*|ruby|libruby*|liboctinterp*|libtcl*");
}

bool is_idling(const Function *function)
{
    return same(function->category, category_name(CATEGORY_SYSTEM)) &&
           matches_any(function->name, IDLING);
}

bool is_worker(const Places *places, const Place *thread)
{
    return thread->number != 0 && thread_is_working(places, thread);
}

/* NULL unless they do. The clocks of ranks need not agree, so those are taken to last. */
static const void *find_turnover(Run *run, const void *of, int64_t unused)
{
    (void)unused;
    const Source *source = of;
    const Places *places = places_sampled(run, source);
    Numbers firsts = {0}, lasts = {0};
    EACH (thread, places->threads) {
        if (places->has_ranks || !is_worker(places, *thread))
            continue;
        EACH_ROW (row, run->store,
                  "SELECT min(slice), max(slice) FROM slice_thread"
                  " WHERE source = ? AND thread = ? GROUP BY thread",
                  VALUES(NUMBER(source->id), NUMBER((*thread)->id))) {
            PUSH(run->pool, firsts, query_number(&row, 0));
            PUSH(run->pool, lasts, query_number(&row, 1));
        }
    }
    size_t quarter = firsts.count / 4;
    sort_for_median(firsts.items, firsts.count);
    sort_for_median(lasts.items, lasts.count);
    return quarter && lasts.items[quarter] < firsts.items[firsts.count - 1 - quarter] ? of : NULL;
}

bool threads_come_and_go(const RuleContext *context)
{
    return run_memo(context->run, find_turnover, context->source, 0) != NULL;
}

const Function *hottest(HotList list, const char *categories, bool is_of_them)
{
    EACH (hot, list) {
        const char *category = hot->function->category ? hot->function->category : "";
        if (matches_any(category, categories) == is_of_them)
            return has_name(hot->function) ? hot->function : NULL;
    }
    return NULL;
}

FunctionExcess excess_function(Run *run, const Balance *balance, const Rank *rank, double excess)
{
    const Source *source = run_source(run, "function_time");
    FunctionExcess found = {0};
    if (!source)
        return found;
    const Functions *functions = functions_in(run, source);
    double most = MOST * excess;
    EACH_ROW (row, run->store,
              "SELECT function, total(f.seconds * (rank = ?2)), total(f.seconds * (rank <> ?2))"
              " FROM function_time AS f JOIN thread ON thread.source = ?1 AND thread.id = f.thread"
              " JOIN process ON process.source = ?1 AND process.id = thread.process"
              " WHERE f.source = ?1 AND is_main GROUP BY function",
              VALUES(NUMBER(source->id), NUMBER(rank->rank))) {
        FunctionExcess next = {function_find(functions, query_id(&row, 0)), query_number(&row, 1),
                               query_number(&row, 2) / ((double)balance->ranks.count - 1)};
        if (next.own - next.others > most && has_name(next.function)) {
            most = next.own - next.others;
            found = next;
        }
    }
    return found;
}
