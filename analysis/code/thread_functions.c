#include "analysis/code/thread_functions.h"

#include "analysis/run_store.h"

#define HAS_THREAD_FUNCTIONS \
    "(SELECT source FROM function_time UNION ALL SELECT source FROM call_path_time)"

static const void *load_path_times(Run *run, const void *subject, int64_t thread)
{
    const Source *source = subject;
    const Stacks *stacks = functions_in(run, source)->stacks;
    PathTimes *times = NEW(run->pool, PathTimes);
    if (!stacks)
        return times;
    EACH_ROW_OFTEN (row, run->store,
                    "SELECT call_path, weight, asleep_seconds, gap_seconds FROM call_path_time"
                    " WHERE source = ? AND thread = ?",
                    VALUES(NUMBER(source->id), NUMBER(thread))) {
        PathTime time = {stack_frame(stacks, query_id(&row, 0)), known_or(query_number(&row, 1), 0),
                         known_or(query_number(&row, 2), 0), known_or(query_number(&row, 3), 0)};
        if (time.frame->function)
            PUSH(run->pool, *times, time);
    }
    return times;
}

PathTimes thread_path_times(Run *run, const Source *source, int64_t thread)
{
    return *(const PathTimes *)run_memo(run, load_path_times, source, thread);
}

static const void *load_rest_times(Run *run, const void *subject, int64_t thread)
{
    const Source *source = subject;
    const Stacks *stacks = functions_in(run, source)->stacks;
    PathTimes *times = NEW(run->pool, PathTimes);
    for (Query row = store_query_often(
             run->store,
             "SELECT call_path, weight FROM call_path_rest WHERE source = ? AND thread = ?",
             VALUES(NUMBER(source->id), NUMBER(thread)));
         query_next(&row);)
        PUSH(run->pool, *times,
             (PathTime){.frame = stack_frame(stacks, query_id(&row, 0)),
                        .weight = known_or(query_number(&row, 1), 0)});
    return times;
}

PathTimes thread_rest_times(Run *run, const Source *source, int64_t thread)
{
    if (!functions_in(run, source)->stacks)
        return (PathTimes){0};
    return *(const PathTimes *)run_memo(run, load_rest_times, source, thread);
}

static int by_falling_share(const void *left, const void *right)
{
    const ThreadFunction *a = left, *b = right;
    int order = COMPARE(known_or(b->percent, -1), known_or(a->percent, -1));
    return order ? order : COMPARE(a->function->id, b->function->id);
}

static void add_up_paths(Run *run, const Source *source, int64_t thread, ThreadFunctions *list)
{
    PathTimes times = thread_path_times(run, source, thread);
    Interner seen = {pool_new()};
    double whole = 0;
    EACH (time, times) {
        if (!(time->weight > 0))
            continue;
        size_t index = intern(&seen, KEY(time->frame->leaf->id));
        if (index == list->count)
            PUSH(run->pool, *list, (ThreadFunction){time->frame->leaf});
        list->items[index].percent += time->weight;
        whole += time->weight;
    }
    PathTimes rests = thread_rest_times(run, source, thread);
    EACH (rest, rests)
        whole += rest->weight;
    EACH (item, *list) {
        item->seconds = item->percent * functions_in(run, source)->stacks->seconds_per_weight;
        item->percent = 100 * item->percent / whole;
    }
    pool_free(seen.pool);
}

static const void *load_functions(Run *run, const void *subject, int64_t thread)
{
    const Source *source = subject;
    const Functions *functions = functions_in(run, source);
    ThreadFunctions *list = NEW(run->pool, ThreadFunctions);
    add_up_paths(run, source, thread, list);
    if (!list->count)
        EACH_ROW (row, run->store,
                  "SELECT function, percent, seconds FROM function_time"
                  " WHERE source = ? AND thread = ?",
                  VALUES(NUMBER(source->id), NUMBER(thread))) {
            ThreadFunction item = {function_find(functions, query_id(&row, 0)),
                                   query_number(&row, 1), query_number(&row, 2)};
            if (item.function)
                PUSH(run->pool, *list, item);
        }
    SORT(*list, by_falling_share);
    return list;
}

ThreadFunctions thread_functions(Run *run, const Source *source, int64_t thread)
{
    return *(const ThreadFunctions *)run_memo(run, load_functions, source, thread);
}

double thread_function_seconds(Run *run, const Source *source, int64_t thread,
                               const Function *function)
{
    /* A chart asks this of every thread, so it avoids listing and sorting all their functions. */
    PathTimes times = thread_path_times(run, source, thread);
    double weight = 0;
    EACH (time, times)
        weight += time->frame->leaf == function ? time->weight : 0;
    if (times.count)
        return weight > 0 ? weight * functions_in(run, source)->stacks->seconds_per_weight
                          : MISSING;
    ThreadFunctions list = thread_functions(run, source, thread);
    EACH (item, list)
        if (item->function == function)
            return item->seconds;
    return MISSING;
}

const Source *thread_functions_source(Run *run)
{
    return run_source(run, HAS_THREAD_FUNCTIONS);
}

static void fill_thread_functions(Table *table)
{
    EACH_ROW (row, table->run->store,
              "SELECT t.id, n.name, rank, pid, tid FROM thread AS t"
              " JOIN process AS p ON p.source = ?1 AND p.id = t.process"
              " LEFT JOIN node AS n ON n.source = ?1 AND n.id = p.node"
              " WHERE t.source = ?1 AND t.id BETWEEN ?2 AND coalesce(nullif(?2, 0), 1e18)"
              " ORDER BY t.id",
              VALUES(NUMBER(table->source->id), NUMBER(table->scope))) {
        ThreadFunctions list = thread_functions(table->run, table->source, query_id(&row, 0));
        EACH (item, list)
            table_add(table, VALUES(TEXT(query_text(&row, 1)), NUMBER(query_number(&row, 2)),
                                    NUMBER(query_number(&row, 3)), NUMBER(query_number(&row, 4)),
                                    TEXT(item->function->name), TEXT(item->function->module),
                                    NUMBER(item->percent), NUMBER(item->seconds)));
    }
}

const TableSpec thread_functions_table = {
    .name = "thread_functions",
    .help = "the functions of each thread",
    .columns =
        (const Column[]){
            {"host", "Host", UNIT_TEXT},
            {"rank", "Rank", UNIT_RANK},
            {"pid", "Process", UNIT_ID},
            {"tid", "Thread", UNIT_ID},
            {"function", "Function", UNIT_CODE},
            {"module", "Module", UNIT_CODE},
            {"self_percent", "Coverage", UNIT_PERCENT, "The share of this thread's profile.",
             FOLD_SUM},
            {"self_seconds", "Time", UNIT_SECONDS, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = HAS_THREAD_FUNCTIONS,
    .fill = fill_thread_functions,
    .is_large = true,
};
