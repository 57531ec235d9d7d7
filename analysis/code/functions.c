#include "analysis/code/functions.h"

static const void *compute_functions(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    Pool *pool = run->pool;
    Functions *functions = NEW(pool, Functions);
    *functions = (Functions){subject, .ids = {pool}};
    EACH_ROW (row, run->store,
              "SELECT id, name, symbol, module, location, category, self_percent, total_percent,"
              " self_seconds, samples, threads, min_seconds, mean_seconds, max_seconds,"
              " deviation_percent FROM function WHERE source = ?"
              " ORDER BY self_percent DESC, self_seconds DESC, total_percent DESC, id",
              VALUES(NUMBER(functions->source->id))) {
        Function f = {query_id(&row, 0)};
        query_read(&row, 1, pool, TEXTS(&f.name, &f.symbol, &f.module, &f.location, &f.category),
                   NUMBERS(&f.self_percent, &f.total_percent, &f.self_seconds, &f.samples,
                           &f.threads, &f.min_seconds, &f.mean_seconds, &f.max_seconds,
                           &f.deviation_percent));
        intern(&functions->ids, KEY(f.id));
        PUSH(pool, functions->all, f);
    }
    return functions;
}

const Functions *functions_in(Run *run, const Source *source)
{
    return run_memo(run, compute_functions, source, 0);
}

const Functions *functions_of(Run *run)
{
    const Source *source = run_source(run, "function");
    return source ? functions_in(run, source) : NULL;
}

bool is_in_kernel(const Function *function)
{
    return function->module && matches_any(function->module, KERNEL);
}

const Function *function_find(const Functions *functions, int64_t id)
{
    size_t number = intern_find(&functions->ids, KEY(id));
    return number < functions->all.count ? &functions->all.items[number] : NULL;
}

const double *function_seconds_by_thread(Run *run, const Places *places, const Function *function)
{
    double *seconds = NEW_ARRAY(run->pool, double, places->threads.count);
    for (size_t i = 0; i < places->threads.count; i++)
        seconds[i] = store_number(
            run->store,
            "SELECT seconds FROM function_time WHERE source = ? AND thread = ? AND function = ?",
            VALUES(NUMBER(places->source->id), NUMBER(places->threads.items[i]->id),
                   NUMBER(function->id)));
    return seconds;
}

static void fill_functions(Table *table)
{
    EACH (f, functions_in(table->run, table->source)->all)
        table_add(table, VALUES(TEXT(f->name), TEXT(f->symbol), TEXT(f->module), TEXT(f->location),
                                TEXT(f->category), NUMBER(f->self_percent), NUMBER(f->self_seconds),
                                NUMBER(f->total_percent), NUMBER(f->samples), NUMBER(f->threads),
                                NUMBER(f->min_seconds), NUMBER(f->mean_seconds),
                                NUMBER(f->max_seconds), NUMBER(f->deviation_percent)));
}

static const char coverage_help[] = "The share of the samples of all threads, without callees.";
static const char seconds_help[] = "The coverage times the longest thread's time.";

static const Column function_columns[] = {
    {"name", "Function", UNIT_CODE},
    {"symbol", "Symbol", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    {"source", "Source", UNIT_CODE},
    {"category", "Category", UNIT_TEXT, "The category that holds most of its time."},
    {"self_percent", "Coverage", UNIT_PERCENT, coverage_help, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, seconds_help, FOLD_SUM},
    {"total_percent", "With callees", UNIT_PERCENT,
     "The share of the samples in the function and in all that it calls."},
    {"samples", "Samples", UNIT_COUNT, NULL, FOLD_SUM},
    SPREAD_COLUMNS,
    {NULL},
};

const TableSpec functions_table = {"functions", "time by function", function_columns, "function",
                                   .fill = fill_functions};

static const Column module_columns[] = {
    {"module", "Module", UNIT_CODE},
    {"functions", "Functions", UNIT_COUNT, "Those that were sampled.", FOLD_SUM},
    {"self_percent", "Coverage", UNIT_PERCENT, coverage_help, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, seconds_help, FOLD_SUM},
    {NULL},
};

const TableSpec modules_table = {
    .name = "modules",
    .help = "time by executable and library",
    .columns = module_columns,
    .needs = "function",
    .sql = "SELECT module, count(*), sum(self_percent), sum(self_seconds) FROM function"
           " WHERE source = ?1 AND module NOT NULL GROUP BY module ORDER BY 3 DESC, 4 DESC, 1",
};

static const Column line_columns[] = {
    {"function", "Function", UNIT_CODE},
    {"file", "File", UNIT_CODE},
    {"line", "Line", UNIT_ID},
    {"self_percent", "Coverage", UNIT_PERCENT, coverage_help, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, seconds_help, FOLD_SUM},
    {NULL},
};

const TableSpec lines_table = {
    .name = "lines",
    .help = "time by source line",
    .columns = line_columns,
    .needs = "line_time",
    .sql = "SELECT name, file, line, percent, seconds FROM line_time AS t"
           " JOIN function AS f ON f.source = ?1 AND f.id = t.function"
           " WHERE t.source = ?1 AND t.function BETWEEN ?2 AND coalesce(nullif(?2, 0), 1e18)"
           " ORDER BY percent DESC, file, line",
    .is_large = true,
};

static const Column thread_function_columns[] = {
    {"host", "Host", UNIT_TEXT},
    {"rank", "Rank", UNIT_RANK},
    {"pid", "Process", UNIT_ID},
    {"tid", "Thread", UNIT_ID},
    {"function", "Function", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    {"self_percent", "Coverage", UNIT_PERCENT, "The share of this thread's samples.", FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, NULL, FOLD_SUM},
    {NULL},
};

const TableSpec thread_functions_table = {
    .name = "thread_functions",
    .help = "the hottest functions of each thread",
    .columns = thread_function_columns,
    .needs = "function_time",
    .sql = "SELECT n.name, rank, pid, tid, f.name, module, percent, ft.seconds"
           " FROM function_time AS ft JOIN function AS f ON f.source = ?1 AND f.id = ft.function"
           " JOIN thread AS t ON t.source = ?1 AND t.id = ft.thread"
           " JOIN process AS p ON p.source = ?1 AND p.id = t.process"
           " LEFT JOIN node AS n ON n.source = ?1 AND n.id = p.node"
           " WHERE ft.source = ?1 AND ft.thread BETWEEN ?2 AND coalesce(nullif(?2, 0), 1e18)"
           " ORDER BY ft.thread, percent DESC, f.id",
    .is_large = true,
};
