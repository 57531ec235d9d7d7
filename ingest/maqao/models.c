#include "ingest/maqao/models.h"

#include "base/path.h"

enum { MOST_PATHS = 1000 };

/* The headings of each ModelFigure, as ONE View, stand-alone CQA and the HTML pages spell them. */
static const char *const figure_headings[MODEL_FIGURES] = {
    "cycles L1|[L1] Nb cycles: max|CQA cycles|Cycles",
    "Speedup if no scalar integer|speedup_no_scalar_integer",
    "Speedup if FP arith vectorized|Speedup if FP vectorized|speedup_fp_vectorised",
    "Speedup if fully vectorized|Speedup if fully vectorised|speedup_fully_vectorised",
    "Speedup if FP only|Speedup if only FP arithmetic|speedup_only_fp",
    ("packed ratio all|Vec. ratio (%): all|Vectorization Ratio (%)|Vectorisation Ratio (%)|"
     "vector_percent"),
    ("vec eff ratio all|Vec. eff. ratio (%): all|Vectorization Efficiency (%)|"
     "Vector Length Use (%)|width_percent"),
    "nb instructions|Nb instr.|Instructions",
    "CALL count",
    "stride_0",
    "stride_1",
    "stride_n",
    "stride_unknown",
    "stride_indirect",
};

static const char *const changed_headings[MODEL_CHANGES] = {
    "cycles L1 if clean|[L1] Nb cycles if clean: max|CQA cycles if no scalar integer",
    ("cycles L1 if FP arith vectorized|[L1] Nb cycles if FP arith vectorized: max|"
     "CQA cycles if FP arith vectorized"),
    ("cycles L1 if fully vectorized|[L1] Nb cycles if fully vectorized: max|"
     "CQA cycles if fully vectorized"),
    "cycles L1 if only FP arith|[L1] Nb cycles if only FP arith: max|CQA cycles if FP only",
};

ModelColumns model_columns(const Csv *csv)
{
    ModelColumns columns = {
        .path = csv_column(csv, "path ID"),
        .paths = csv_column(csv, "nb paths|Number of paths|Paths"),
        .bottleneck = csv_column(csv, "bottlenecks|Bottleneck"),
        .unrolling = csv_column(csv, "unroll info|Unroll info (src loop)"),
        .compiler = csv_column(csv, "comp_str|Compilation Options|Compiler"),
    };
    for (size_t i = 0; i < MODEL_FIGURES; i++)
        columns.figures[i] = csv_column(csv, figure_headings[i]);
    for (size_t i = 0; i < MODEL_CHANGES; i++)
        columns.changed_cycles[i] = csv_column(csv, changed_headings[i]);
    return columns;
}

static const char *bottleneck_of(Profile *profile, const char *cell)
{
    if (!cell)
        return NULL;
    Span names = span_of(cell);
    names.length -= span_ends(names, ",");
    return intern_string(&profile->strings, names);
}

void model_read(Profile *profile, Csv *csv, const ModelColumns *columns, Code *loop)
{
    const char *path = csv_text(csv, columns->path);
    ModelRow model = {path && !matches_any(path, "AVG") ? table_amount(csv, columns->path) : 0,
                      bottleneck_of(profile, csv_text(csv, columns->bottleneck))};
    bool has_any = false;
    for (size_t i = 0; i < MODEL_FIGURES; i++)
        has_any |= known(model.figures[i] = table_first_number(csv, columns->figures[i]));
    for (size_t i = 0; i < MODEL_CHANGES; i++) {
        double *speedup = &model.figures[MODEL_IF_NO_SCALAR_INTEGER + i];
        double exact =
            ratio(model.figures[MODEL_CYCLES], table_first_number(csv, columns->changed_cycles[i]));
        *speedup = exact > 0 ? exact : *speedup;
        *speedup = *speedup > 0 ? *speedup : MISSING;
    }
    loop->paths = known_or(loop->paths, table_amount(csv, columns->paths));
    if (!loop->unrolling)
        loop->unrolling = profile_keep(profile, csv_text(csv, columns->unrolling));
    if (!loop->compiler)
        loop->compiler = profile_compiler(profile, csv_text(csv, columns->compiler));
    if (!has_any || csv->failed || loop->models.count >= MOST_PATHS)
        return;
    EACH (other, loop->models)
        if (other->path == model.path) {
            *other = model; /* CQA's own file comes last, and has more digits */
            return;
        }
    PUSH(profile->pool, loop->models, model);
}

void models_write(Writer *writer, int64_t id, const Code *loop)
{
    bool has_mean = false;
    EACH (model, loop->models) {
        write_loop_model(writer, id, model);
        has_mean |= model->path == 0;
    }
    if (has_mean || !loop->models.count)
        return;
    ModelRow mean = loop->models.items[0];
    mean.path = 0;
    write_loop_model(writer, id, &mean);
}

static void read_one_loop(Profile *profile, Csv *csv, const char *module, double number)
{
    Codes *loops = &profile->loops;
    size_t index = loops->has_table ? profile_find_code(profile, loops, module, number, NULL)
                                    : profile_code(profile, loops, module, number, NULL);
    ModelColumns columns = model_columns(csv);
    while (index != NOT_FOUND && csv_next(csv))
        model_read(profile, csv, &columns, loops->all.items[index]);
}

/* Stand-alone CQA names no module, so its loops are known by their id and their function. */
typedef struct {
    Interner keys;
    LIST(Code *) loops; /* indexed by the number in `keys`; NULL if the key is ambiguous */
} LoopIndex;

static Span loop_key(Profile *profile, double number, const char *function)
{
    text_clear(&profile->key);
    text_printf(&profile->key, "%.0f %s", number, function ? function : "");
    return text_span(&profile->key);
}

static void index_add(LoopIndex *index, Span key, Code *loop)
{
    size_t number = intern(&index->keys, key);
    if (number == index->loops.count)
        PUSH(index->keys.pool, index->loops, loop);
    else if (index->loops.items[number] != loop)
        index->loops.items[number] = NULL;
}

static Code *sampled_loop(Profile *profile, const LoopIndex *index, double number, const char *name)
{
    size_t found = intern_find(&index->keys, loop_key(profile, number, name));
    if (found == NOT_FOUND)
        found = intern_find(&index->keys, loop_key(profile, number, NULL));
    return found < index->loops.count ? index->loops.items[found] : NULL;
}

static void read_all_loops(Profile *profile, Csv *csv)
{
    Codes *loops = &profile->loops;
    LoopIndex index = {{profile->pool}};
    EACH (loop, loops->all) {
        index_add(&index, loop_key(profile, (*loop)->number, (*loop)->function), *loop);
        index_add(&index, loop_key(profile, (*loop)->number, NULL), *loop);
    }
    ModelColumns columns = model_columns(csv);
    size_t id = csv_column(csv, "ID|Loop ID"), function = csv_column(csv, "Function name");
    size_t file = csv_column(csv, "Source file"), lines = csv_column(csv, "Source lines");
    while (csv_next(csv)) {
        double number = csv_number(csv, id);
        const char *name = csv_text(csv, function);
        Code *loop = sampled_loop(profile, &index, number, name);
        if (!index.loops.count && known(number)) {
            size_t added = profile_code(profile, loops, NULL, number, name);
            loop = loops->all.items[added];
        }
        if (!loop)
            continue;
        loop->function = loop->function ? loop->function : profile_keep(profile, name);
        if (!loop->source && csv_text(csv, file) && csv_text(csv, lines))
            loop->source = pool_printf(profile->pool, "%s:%s", path_base(csv_text(csv, file)),
                                       csv_text(csv, lines));
        model_read(profile, csv, &columns, loop);
    }
}

static void read_cqa(Profile *profile, Csv *csv)
{
    const char *module = NULL;
    double number = MISSING;
    if (loop_of_file(profile->pool, csv->name, &module, &number))
        read_one_loop(profile, csv, module, number);
    else
        read_all_loops(profile, csv);
}

const TableKind cqa_kind = {"cqa", "path ID & cycles L1|[L1] Nb cycles: max|can be analyzed",
                            .read = read_cqa};
