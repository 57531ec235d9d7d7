#include "analysis/code/functions.h"

#include "analysis/run_store.h"

/*
 * A library counts as the program's own code if it has this share of the samples, and more than the
 * executable.
 */
#define OWN_LIBRARY_PERCENT 25

/*
 * Unnamed code in a Fortran runtime counts as I/O if named I/O code takes this share of its time.
 */
#define FORMATTING_SIGN 0.2

/*
 * Returns the seconds that ONE View gives to one percent of the samples. They are 1 % of the
 * longest thread's time or, without threads, of the CPU time.
 */
static double seconds_per_percent(Run *run, const Source *source)
{
    return known_or(source_measure(run, source, MEASURE_PROFILED_SECONDS),
                    source_measure(run, source, MEASURE_CPU_SECONDS)) /
           100;
}

/*
 * Returns the time of all threads if the tool gives a function's time as a part of that, and
 * otherwise MISSING.
 */
static double summed_seconds(Run *run, const Source *source)
{
    if (!source_flag(run, source, MEASURE_TIMES_ARE_ELAPSED))
        return MISSING;
    return store_number(run->store, "SELECT sum(weight) FROM call_path WHERE source = ?",
                        VALUES(NUMBER(source->id)));
}

static void load_rows(Run *run, Functions *functions, Classifier *classifier)
{
    Pool *pool = run->pool;
    enum { TYPE_COLUMN = 18 };
    double scale = seconds_per_percent(run, functions->source);
    double summed = summed_seconds(run, functions->source);
    EACH_ROW (row, run->store,
              "SELECT id, is_named, is_kernel, name, symbol, module, location, category,"
              " self_percent, total_percent, self_seconds, samples, visits, threads, min_seconds,"
              " mean_seconds, max_seconds, deviation_percent, type FROM function WHERE source = ?"
              " ORDER BY self_percent DESC, self_seconds DESC, total_percent DESC, id",
              VALUES(NUMBER(functions->source->id))) {
        Function f = {
            .id = query_id(&row, 0), .is_named = query_id(&row, 1), .is_kernel = query_id(&row, 2)};
        query_read(&row, 3, pool, TEXTS(&f.name, &f.symbol, &f.module, &f.location, &f.category),
                   NUMBERS(&f.self_percent, &f.total_percent, &f.self_seconds, &f.samples,
                           &f.visits, &f.threads, &f.min_seconds, &f.mean_seconds, &f.max_seconds,
                           &f.deviation_percent));
        f.type = code_type_named(query_text(&row, TYPE_COLUMN));
        f.summed_seconds = f.self_percent * summed / 100;
        f.self_seconds = known_or(f.self_seconds, f.self_percent * scale);
        f.kind = classify_function(classifier, (CodeFacts){f.is_named ? f.symbol : NULL, f.module,
                                                           f.is_kernel, f.category});
        f.activity = f.kind.activity;
        intern(&functions->ids, KEY(f.id));
        PUSH(pool, functions->all, f);
    }
}

/* Many programs are a small executable in front of one large library, as LAMMPS and GROMACS are. */
static void adopt_own_libraries(Pool *pool, Functions *functions)
{
    Interner modules = {pool};
    LIST(double) percents = {0};
    double in_executable = 0;
    EACH (function, functions->all) {
        if (function->kind.category == CATEGORY_BINARY)
            in_executable += known_or(function->self_percent, 0);
        else if (is_application(function->kind) && function->module && !function->category) {
            size_t number = intern(&modules, span_of(function->module));
            if (number == percents.count)
                PUSH(pool, percents, 0);
            percents.items[number] += known_or(function->self_percent, 0);
        }
    }
    EACH (function, functions->all) {
        size_t number =
            function->module ? intern_find(&modules, span_of(function->module)) : NOT_FOUND;
        if (number < percents.count &&
            percents.items[number] > fmax(in_executable, OWN_LIBRARY_PERCENT))
            function->kind.category = CATEGORY_BINARY;
    }
}

/*
 * Fortran's I/O routines have no names in a stripped runtime, but the work that libc does for them
 * has.
 */
static void recognise_formatting(Functions *functions)
{
    double in_libc = 0;
    EACH (function, functions->all)
        if (activity_is(function->kind.activity, IO_ACTIVITIES))
            in_libc += known_or(function->self_percent, 0);
    EACH (function, functions->all)
        if (function->kind.may_format && in_libc > FORMATTING_SIGN * function->self_percent)
            function->activity = function->kind.activity = ACTIVITY_FORMATTING;
}

static size_t heaviest(const float *weights, size_t count, size_t fallback)
{
    size_t best = fallback;
    for (size_t i = 0; i < count; i++)
        best = weights[i] > weights[best] ? i : best;
    return best;
}

/* What a function does depends on its callers: memcpy() may serve MPI, or the program. */
static void classify_by_paths(Pool *pool, Functions *functions)
{
    const Stacks *stacks = functions->stacks;
    struct {
        float categories[CATEGORY_COUNT], activities[ACTIVITY_COUNT];
    } *weights = pool_alloc(pool, functions->all.count, sizeof *weights);
    for (size_t i = 1; i < stacks->frames.count; i++) {
        const StackFrame *frame = &stacks->frames.items[i];
        float share = (float)known_or(ratio(stacks->weights[i], stacks->totals[0]), 0);
        weights[frame->leaf - functions->all.items].categories[frame->category] += share;
        weights[frame->leaf - functions->all.items].activities[frame->activity] += share;
    }
    for (size_t i = 0; i < functions->all.count; i++) {
        Function *f = &functions->all.items[i];
        f->activity = (Activity)heaviest(weights[i].activities, ACTIVITY_COUNT, f->activity);
        f->category = category_name(
            (Category)heaviest(weights[i].categories, CATEGORY_COUNT, f->kind.category));
    }
    pool_release(weights);
}

static const Function *find(const void *functions, int64_t id)
{
    return function_find(functions, id);
}

static const void *compute_functions(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    Functions *functions = NEW(run->pool, Functions);
    *functions = (Functions){subject, .ids = {run->pool}};
    Classifier *classifier = classifier_new(run->pool);
    load_rows(run, functions, classifier);
    adopt_own_libraries(run->pool, functions);
    recognise_formatting(functions);
    functions->stacks = call_paths_load(run, functions->source, classifier, find, functions);
    if (functions->stacks)
        classify_by_paths(run->pool, functions);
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

const Function *function_find(const Functions *functions, int64_t id)
{
    size_t number = intern_find(&functions->ids, KEY(id));
    return number < functions->all.count ? &functions->all.items[number] : NULL;
}

static void fill_functions(Table *table)
{
    EACH (f, functions_in(table->run, table->source)->all)
        table_add(table,
                  VALUES(TEXT(f->name), TEXT(f->symbol), TEXT(f->module), TEXT(f->location),
                         TEXT(f->category), NUMBER(f->self_percent),
                         NUMBER(known_or(f->summed_seconds, f->self_seconds)),
                         NUMBER(f->total_percent), NUMBER(f->samples), NUMBER(f->threads),
                         NUMBER(f->min_seconds), NUMBER(f->mean_seconds), NUMBER(f->max_seconds),
                         NUMBER(f->deviation_percent), NUMBER(f->visits),
                         TEXT(f->category ? activity_name(f->activity) : NULL)));
}

static const Column function_columns[] = {
    {"name", "Function", UNIT_CODE},
    {"symbol", "Symbol", UNIT_CODE},
    {"module", "Module", UNIT_CODE},
    {"source", "Source", UNIT_CODE},
    {"category", "Category", UNIT_TEXT, "The category that holds most of its time."},
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS,
     SCALED_SECONDS_HELP " Score-P and TAU give the sum over the threads instead.", FOLD_SUM},
    {"total_percent", "With callees", UNIT_PERCENT, WITH_CALLEES_HELP},
    {"samples", "Samples", UNIT_COUNT, NULL, FOLD_SUM},
    SPREAD_COLUMNS,
    VISITS_COLUMN,
    {"activity", "Activity", UNIT_TEXT,
     "What most of its time is spent on. For kernel code, this is the way into the kernel."},
    {NULL},
};

const TableSpec functions_table = {"functions", "time by function", function_columns, "function",
                                   .fill = fill_functions};

static const Column module_columns[] = {
    {"module", "Module", UNIT_CODE},
    {"functions", "Functions", UNIT_COUNT, "The number of its functions that the profile lists.",
     FOLD_SUM},
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, SCALED_SECONDS_HELP, FOLD_SUM},
    {NULL},
};

typedef struct {
    const char *name;
    double functions, percent, seconds;
} Module;

static int by_falling_share(const void *left, const void *right)
{
    const Module *a = left, *b = right;
    int order = COMPARE(known_or(b->percent, -1), known_or(a->percent, -1));
    order = order ? order : COMPARE(known_or(b->seconds, -1), known_or(a->seconds, -1));
    return order ? order : strcmp(a->name, b->name);
}

static void fill_modules(Table *table)
{
    Interner names = {table->run->pool};
    LIST(Module) modules = {0};
    EACH (function, functions_in(table->run, table->source)->all) {
        if (!function->module)
            continue;
        size_t number = intern(&names, span_of(function->module));
        if (number == modules.count)
            PUSH(names.pool, modules, (Module){function->module, 0, MISSING, MISSING});
        Module *module = &modules.items[number];
        module->functions++;
        module->percent = add_known(module->percent, function->self_percent);
        module->seconds = add_known(module->seconds, function->self_seconds);
    }
    SORT(modules, by_falling_share);
    EACH (module, modules)
        table_add(table, VALUES(TEXT(module->name), NUMBER(module->functions),
                                NUMBER(module->percent), NUMBER(module->seconds)));
}

const TableSpec modules_table = {
    .name = "modules",
    .help = "time by executable and library",
    .columns = module_columns,
    .needs = "function",
    .fill = fill_modules,
};

static const Column line_columns[] = {
    {"function", "Function", UNIT_CODE},
    {"file", "File", UNIT_CODE},
    {"line", "Line", UNIT_ID},
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
    {"self_seconds", "Time", UNIT_SECONDS, SCALED_SECONDS_HELP, FOLD_SUM},
    {NULL},
};

static void fill_lines(Table *table)
{
    double scale = seconds_per_percent(table->run, table->source);
    EACH_ROW (row, table->run->store,
              "SELECT name, file, line, percent FROM line_time AS t"
              " JOIN function AS f ON f.source = ?1 AND f.id = t.function"
              " WHERE t.source = ?1 AND t.function BETWEEN ?2 AND coalesce(nullif(?2, 0), 1e18)"
              " ORDER BY percent DESC, file, line",
              VALUES(NUMBER(table->source->id), NUMBER(table->scope)))
        table_add(table, VALUES(TEXT(query_text(&row, 0)), TEXT(query_text(&row, 1)),
                                NUMBER(query_number(&row, 2)), NUMBER(query_number(&row, 3)),
                                NUMBER(query_number(&row, 3) * scale)));
}

const TableSpec lines_table = {
    .name = "lines",
    .help = "time by source line",
    .columns = line_columns,
    .needs = "line_time",
    .fill = fill_lines,
    .is_large = true,
};

const Source *lines_source(Run *run)
{
    return run_source(run, "line_time");
}
