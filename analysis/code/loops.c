#include "analysis/code/loops.h"

#include "analysis/run_store.h"

enum { DEEPEST = 64 }; /* A damaged profile may nest its loops in a circle. */

typedef struct {
    Run *run;
    Loops *loops;
    Interner ids;          /* maps a loop's id to its index in `all` */
    LIST(int64_t) parents; /* the id of each loop's parent, in the order of `all` */
    Interner compilers;    /* Many loops share one long command, which is stored once. */
} Loader;

static const LoopModel no_model = {
    0,       NULL,    MISSING, {MISSING, MISSING, MISSING, MISSING},          MISSING,
    MISSING, MISSING, MISSING, {MISSING, MISSING, MISSING, MISSING, MISSING},
};

static Loop *find(const Loader *loader, int64_t id)
{
    size_t number = intern_find(&loader->ids, KEY(id));
    return number < loader->loops->all.count ? &loader->loops->all.items[number] : NULL;
}

static void load_loops(Loader *loader)
{
    Run *run = loader->run;
    const Functions *functions = functions_in(run, loader->loops->source);
    EACH_ROW (
        row, run->store,
        "SELECT l.id, function, parent, command, module, function_name, location, level,"
        " unrolling, number, self_percent, self_seconds, threads, min_seconds, mean_seconds,"
        " max_seconds, deviation_percent, paths, iterations, inclusive_percent FROM loop AS l"
        " LEFT JOIN compiler AS c ON c.source = ?1 AND c.id = l.compiler"
        " WHERE l.source = ?1 ORDER BY self_percent DESC, self_seconds DESC,"
        " (SELECT cycles FROM loop_model WHERE source = ?1 AND loop = l.id AND path = 0) DESC,"
        " l.id",
        VALUES(NUMBER(functions->source->id))) {
        Loop l = {query_id(&row, 0), .function = function_find(functions, query_id(&row, 1)),
                  .model = no_model};
        if (query_text(&row, 3))
            l.compiler = intern_string(&loader->compilers, span_of(query_text(&row, 3)));
        query_read(&row, 4, run->pool,
                   TEXTS(&l.module, &l.function_name, &l.location, &l.level, &l.unrolling),
                   NUMBERS(&l.number, &l.self_percent, &l.self_seconds, &l.threads, &l.min_seconds,
                           &l.mean_seconds, &l.max_seconds, &l.deviation_percent, &l.path_count,
                           &l.iterations, &l.inclusive_percent));
        l.body = loop_body_in(run, functions->source, l.id);
        loader->loops->has_bodies |= l.body != NULL;
        l.is_innermost = same(l.level, "Innermost") || same(l.level, "Single");
        l.total_percent = l.self_percent;
        l.total_seconds = l.self_seconds;
        intern(&loader->ids, KEY(l.id));
        PUSH(run->pool, loader->parents, query_id(&row, 2));
        PUSH(run->pool, loader->loops->all, l);
    }
}

static void load_models(Loader *loader)
{
    Run *run = loader->run;
    EACH_ROW (row, run->store,
              "SELECT loop, path, bottleneck, cycles, speedup_no_scalar_integer,"
              " speedup_fp_vectorised, speedup_fully_vectorised, speedup_only_fp, vector_percent,"
              " width_percent, instructions, calls, stride_0, stride_1, stride_n, stride_unknown,"
              " stride_indirect FROM loop_model WHERE source = ? ORDER BY loop, path",
              VALUES(NUMBER(loader->loops->source->id))) {
        Loop *loop = find(loader, query_id(&row, 0));
        LoopModel m = {query_id(&row, 1)};
        query_read(&row, 2, run->pool, TEXTS(&m.bottleneck),
                   NUMBERS(&m.cycles, m.speedups, m.speedups + 1, m.speedups + 2, m.speedups + 3,
                           &m.vector_percent, &m.width_percent, &m.instructions, &m.calls,
                           m.strides, m.strides + 1, m.strides + 2, m.strides + 3, m.strides + 4));
        if (loop && m.path) {
            PUSH(run->pool, loop->paths, m);
        } else if (loop) {
            loop->model = m;
            loop->is_modelled = true;
        }
    }
}

static double model_efficiency(const LoopModel *model)
{
    static const double marks[STRIDE_COUNT] = {100, 100, 75, 50, 0};
    double sum = 0, streams = 0;
    for (Stride stride = 0; stride < STRIDE_COUNT; stride++) {
        sum += marks[stride] * known_or(model->strides[stride], 0);
        streams += known_or(model->strides[stride], 0);
    }
    return ratio(sum, streams);
}

/* Every path has the same weight, however many streams of accesses it has. */
static double access_efficiency(const Loop *loop)
{
    double sum = 0, count = 0;
    EACH (path, loop->paths) {
        double efficiency = model_efficiency(path);
        sum += known_or(efficiency, 0);
        count += known(efficiency);
    }
    return loop->paths.count ? ratio(sum, count) : model_efficiency(&loop->model);
}

static int by_falling_total(const void *left, const void *right)
{
    const Loop *a = *(const Loop *const *)left, *b = *(const Loop *const *)right;
    int order = COMPARE(known_or(b->total_percent, -1), known_or(a->total_percent, -1));
    return order ? order : COMPARE(a, b);
}

static void nest(Loader *loader)
{
    Loops *loops = loader->loops;
    for (size_t i = 0; i < loops->all.count; i++) {
        Loop *loop = &loops->all.items[i], *outer = find(loader, loader->parents.items[i]);
        loop->parent = outer;
        PUSH(loader->run->pool, *(outer ? &outer->inner : &loops->outermost), loop);
        for (int depth = 0; outer && depth < DEEPEST; depth++) {
            outer->total_percent = add_known(outer->total_percent, loop->self_percent);
            outer->total_seconds = add_known(outer->total_seconds, loop->self_seconds);
            outer = find(loader, loader->parents.items[outer - loops->all.items]);
        }
    }
    EACH (loop, loops->all)
        SORT(loop->inner, by_falling_total);
    SORT(loops->outermost, by_falling_total);
}

static const void *compute_loops(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    Loops *loops = NEW(run->pool, Loops);
    loops->source = source;
    Loader loader = {run, loops, {run->pool}, .compilers = {run->pool}};
    load_loops(&loader);
    load_models(&loader);
    nest(&loader);
    EACH (loop, loops->all) {
        loop->access_efficiency = access_efficiency(loop);
        loops->modelled_percent += loop->is_modelled ? known_or(loop->self_percent, 0) : 0;
    }
    return loops;
}

const Loops *loops_in(Run *run, const Source *source)
{
    return run_memo(run, compute_loops, source, 0);
}

static const void *find_loops(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    const Source *source = run_source(run, "loop");
    return source ? loops_in(run, source) : NULL;
}

const Loops *loops_of(Run *run)
{
    return run_memo(run, find_loops, NULL, 0);
}

static double nest_seconds(const Loop *loop, int depth)
{
    double seconds = loop_seconds(loop);
    for (size_t i = 0; i < loop->inner.count && depth < DEEPEST; i++)
        seconds = add_known(seconds, nest_seconds(loop->inner.items[i], depth + 1));
    return seconds;
}

/*
 * Each loop of a nest may have a different busiest thread, so the sum is limited to the function's
 * time.
 */
double loop_nest_seconds(const Loop *loop)
{
    double seconds = nest_seconds(loop, 0);
    bool is_too_long = loop->inner.count && loop->function && seconds > loop->function->max_seconds;
    return is_too_long ? loop->function->max_seconds : seconds;
}

double loop_saving(const Loop *loop, WhatIf change)
{
    return 1 - ratio(1, loop->model.speedups[change]);
}

double loop_gain(const Loop *loop, WhatIf change)
{
    return loop->self_percent / 100 * loop_saving(loop, change);
}

/* clang-format off */
#define MODEL_COLUMNS \
    {"cycles", "Cycles", UNIT_NUMBER, "The cycles for one iteration, if all data is in the L1 cache."}, \
    {"vector_percent", "Vector ratio", UNIT_PERCENT, \
     "The vectorization ratio: the share of the vectorisable instructions that are vector instructions.", \
     .good = 70, .bad = 30}, \
    {"width_percent", "Vector length use", UNIT_PERCENT, \
     "How much of the widest vector register an instruction fills, on average.", \
     .good = 70, .bad = 30}, \
    {"speedup_no_scalar_integer", "If no scalar integer", UNIT_FACTOR, \
     "The loop's speedup without its address and other scalar integer arithmetic."}, \
    {"speedup_fp_vectorised", "If FP vectorised", UNIT_FACTOR, \
     "The loop's speedup with its floating-point arithmetic vectorised."}, \
    {"speedup_fully_vectorised", "If fully vectorised", UNIT_FACTOR, \
     "The loop's speedup with its loads and stores vectorised too."}, \
    {"speedup_only_fp", "If only FP", UNIT_FACTOR, \
     "The loop's speedup with nothing left but its floating-point arithmetic."}, \
    {"instructions", "Instructions", UNIT_NUMBER, "The number of instructions in one iteration."}, \
    {"calls", "Calls", UNIT_NUMBER, "In one iteration. The model leaves out their time."}, \
    {"stride_0", "Stride 0", UNIT_NUMBER, "The number of array accesses that stay at one address in every iteration."}, \
    {"stride_1", "Stride 1", UNIT_NUMBER, "The number of array accesses that go from one element to the next."}, \
    {"stride_n", "Stride n", UNIT_NUMBER, "The number of array accesses that advance in larger, constant steps."}, \
    {"stride_unknown", "Stride unknown", UNIT_NUMBER, "The number of array accesses whose step is known only at run time."}, \
    {"stride_indirect", "Indirect", UNIT_NUMBER, "The number of array accesses that go through an index or a pointer."}, \
    {"bottleneck", "Bottleneck", UNIT_TEXT, \
     "The part of the core that limits it. P0, P1 and so on are execution ports."}

#define MODEL_VALUES(m) \
    NUMBER((m).cycles), NUMBER((m).vector_percent), NUMBER((m).width_percent), \
    NUMBER((m).speedups[0]), NUMBER((m).speedups[1]), NUMBER((m).speedups[2]), \
    NUMBER((m).speedups[3]), NUMBER((m).instructions), NUMBER((m).calls), NUMBER((m).strides[0]), \
    NUMBER((m).strides[1]), NUMBER((m).strides[2]), NUMBER((m).strides[3]), \
    NUMBER((m).strides[4]), TEXT((m).bottleneck)
/* clang-format on */

static const Column loop_columns[] = {
    {"id", "Loop", UNIT_ID},
    {"module", "Module", UNIT_CODE},
    {"function", "Function", UNIT_CODE},
    {"source", "Source", UNIT_CODE},
    {"level", "Level", UNIT_TEXT,
     "The loop's position in its loop nest. A single loop has no other loop around it or inside "
     "it."},
    {"parent", "Inside loop", UNIT_ID},
    {"self_percent", "Coverage", UNIT_PERCENT,
     "The share of the samples of all threads, without inner loops.", FOLD_SUM},
    {"self_seconds", "ONE View time", UNIT_SECONDS, SCALED_SECONDS_HELP, FOLD_SUM},
    {"total_percent", "With inner loops", UNIT_PERCENT},
    SPREAD_COLUMNS,
    {"paths", "Paths", UNIT_COUNT,
     "The number of paths through the loop's body. Each branch adds some."},
    {"iterations", "Iterations", UNIT_NUMBER, "On average, each time it is entered."},
    {"array_access_efficiency", "Array access", UNIT_PERCENT,
     "100 if all its memory accesses are contiguous, 0 if all are indirect.", .good = 75,
     .bad = 50},
    MODEL_COLUMNS,
    {"inclusive_percent", "With callees", UNIT_PERCENT,
     "The share of the samples in it, in its inner loops and in the functions that it calls."},
    {"code", "Code", UNIT_TEXT, "Whether its hottest copy is vectorised or scalar."},
    {"vector_bits", "Vector bits", UNIT_COUNT, "The width of its widest vectors."},
    {"copies", "Copies", UNIT_COUNT, "The machine loops that the compiler made of it."},
    {"vector_copies", "Vector copies", UNIT_COUNT,
     "Those that are vectorised, whether they run or not."},
    {"divisions", "Divisions", UNIT_COUNT, "In one iteration, with square roots."},
    {"gathers", "Gathers", UNIT_COUNT, "In one iteration, with scatters."},
    {"stride_bytes", "Largest stride", UNIT_BYTES, "Of those that are constant and leave gaps."},
    {NULL},
};

#define BODY_VALUE(loop, field) NUMBER((loop)->body ? (loop)->body->field : MISSING)

/* An outer loop gets no description, because its own instructions mostly set up its inner loops. */
static const char *code_of(const Loop *loop)
{
    if (!loop->body || !loop->is_innermost)
        return NULL;
    return loop->body->is_vectorised ? "vectorised" : "scalar";
}

static void fill_loops(Table *table)
{
    EACH (l, loops_in(table->run, table->source)->all)
        table_add(
            table,
            VALUES(NUMBER(l->number), TEXT(l->module), TEXT(l->function_name), TEXT(l->location),
                   TEXT(l->level), NUMBER(l->parent ? l->parent->number : MISSING),
                   NUMBER(l->self_percent), NUMBER(l->self_seconds), NUMBER(l->total_percent),
                   NUMBER(l->threads), NUMBER(l->min_seconds), NUMBER(l->mean_seconds),
                   NUMBER(l->max_seconds), NUMBER(l->deviation_percent), NUMBER(l->path_count),
                   NUMBER(l->iterations), NUMBER(l->access_efficiency), MODEL_VALUES(l->model),
                   NUMBER(l->inclusive_percent), TEXT(code_of(l)), BODY_VALUE(l, vector_bits),
                   BODY_VALUE(l, copies), BODY_VALUE(l, vector_copies), BODY_VALUE(l, divisions),
                   BODY_VALUE(l, gathers), BODY_VALUE(l, stride_bytes)));
}

const TableSpec loops_table = {"loops", "time by loop, with its vectorisation and what-if speedups",
                               loop_columns, "loop", .fill = fill_loops};

static const Column path_columns[] = {
    {"id", "Loop", UNIT_ID},
    {"module", "Module", UNIT_CODE},
    {"path", "Path", UNIT_ID},
    MODEL_COLUMNS,
    {NULL},
};

static void fill_paths(Table *table)
{
    EACH (loop, loops_in(table->run, table->source)->all)
        if (!table->scope || table->scope == loop->id)
            EACH (path, loop->paths)
                table_add(table, VALUES(NUMBER(loop->number), TEXT(loop->module),
                                        NUMBER(path->path), MODEL_VALUES(*path)));
}

const TableSpec loop_paths_table = {
    .name = "loop_paths",
    .help = "the model of each path through each loop",
    .columns = path_columns,
    .needs = "loop_model WHERE path > 0",
    .fill = fill_paths,
    .is_large = true,
};
