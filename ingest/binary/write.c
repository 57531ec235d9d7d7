/* Stores the lines, loops and compiler flags of the code in a listing. */
#include "base/path.h"
#include "ingest/binary/binary.h"
#include "ingest/binary/loop_model.h"
#include "ingest/binary/source_text.h"
#include "store/write/samples/symbol.h"

enum { LOOPS_WITH_TEXT = 20 };

typedef struct {
    Pool *pool;
    Writer *writer;
    const Listing *listing;
    Attribution samples;
    Interner compilers, objects, functions; /* those that are already stored */
    LIST(StoredLoop) loops;
} CodeWriter;

static int64_t compiler_id(CodeWriter *code, const Routine *routine)
{
    return routine->producer ? (int64_t)intern(&code->compilers, span_of(routine->producer)) + 1
                             : 0;
}

static double percent_of(const CodeWriter *code, double weight)
{
    return 100 * ratio(weight, code->samples.scale.whole);
}

static int64_t object_id(CodeWriter *code, const Routine *routine)
{
    const char *const key[] = {routine->module, routine->unit, routine->producer};
    size_t count = code->objects.keys.count, number = intern(&code->objects, KEY(key));
    if (number == count)
        write_object(code->writer,
                     &(ObjectRow){.id = (int64_t)number + 1,
                                  .compiler = compiler_id(code, routine),
                                  .module = routine->module,
                                  .file = routine->unit ? path_base(routine->unit) : NULL,
                                  .score = MISSING});
    return (int64_t)number + 1;
}

/*
 * Returns the lines of all of a function's routines, such as its parallel regions, that are in the
 * same file as the hottest.
 */
static SourceRange function_range(const CodeWriter *code, const WeighedRoutine *hottest)
{
    SourceRange range = routine_range(code->pool, hottest->nest.routine);
    EACH (other, code->samples.routines) {
        if (other == hottest || other->function != hottest->function)
            continue;
        SourceRange more = routine_range(code->pool, other->nest.routine);
        if (more.file == range.file)
            range_include(&range, more);
    }
    return range;
}

/* If a function has several routines, only the first call counts, and that is for the hottest. */
static void describe_function(CodeWriter *code, const WeighedRoutine *weighed)
{
    if (!intern_is_new(&code->functions, KEY(weighed->function)))
        return;
    if (weighed->self > 0)
        write_object_function(code->writer, object_id(code, weighed->nest.routine),
                              weighed->function);
    writer_do(code->writer, "UPDATE function SET location = ?3 WHERE source = ?1 AND id = ?2",
              VALUES(NUMBER(weighed->function),
                     TEXT(range_text(code->pool, function_range(code, weighed)))));
}

static void write_lines(CodeWriter *code)
{
    EACH (site, code->samples.sites) {
        const Routine *routine = site->routine->nest.routine;
        const LineRow *row = routine_line(routine, site->offset);
        SourcePosition position = row ? position_in_own_code(routine, row) : (SourcePosition){0};
        if (position.file && position.line)
            writer_do(code->writer,
                      "INSERT INTO line_time (source, function, file, line, percent)"
                      " VALUES (?, ?, ?, ?, ?) ON CONFLICT (source, function, file, line)"
                      " DO UPDATE SET percent = percent + excluded.percent",
                      VALUES(NUMBER(site->routine->function), TEXT(path_base(position.file)),
                             NUMBER(position.line), NUMBER(percent_of(code, site->weight))));
    }
}

static LoopRow times_of(const CodeWriter *code, const LoopWeights *weights)
{
    SampleScale scale = code->samples.scale;
    const ThreadSpread *threads = &weights->threads;
    double seconds = threads->count > 0 ? scale.seconds_per_weight : MISSING;
    return (LoopRow){.self_percent = percent_of(code, weights->self),
                     .self_seconds = ratio(weights->self, scale.whole) * scale.longest_thread *
                                     scale.seconds_per_weight,
                     .inclusive_percent =
                         code->samples.has_callees ? percent_of(code, weights->inclusive) : MISSING,
                     .threads = threads->count > 0 ? threads->count : MISSING,
                     .min_seconds = threads->least * seconds,
                     .mean_seconds = ratio(weights->self, threads->count) * seconds,
                     .max_seconds = threads->most * seconds,
                     .deviation_percent = spread_deviation(threads),
                     .iterations = MISSING};
}

/*
 * A loop without source lines is numbered by its address, because nothing else identifies it in
 * another run of the same build.
 */
static double number_of(StoredLoop stored)
{
    const LoopNest *nest = &stored.routine->nest;
    const SourceLoop *loop = &nest->loops.items[stored.loop];
    size_t header = nest->graph.loops.items[loop->copies.items[0]].blocks.items[0];
    uint64_t address =
        nest->graph.instructions.items[nest->graph.blocks.items[header].first].address;
    return loop->range.file ? (double)stored.id : (double)(uint32_t)address;
}

static void write_one_loop(CodeWriter *code, StoredLoop stored, int64_t parent)
{
    const WeighedRoutine *weighed = stored.routine;
    const Routine *routine = weighed->nest.routine;
    const SourceLoop *loop = &weighed->nest.loops.items[stored.loop];
    LoopFacts facts =
        loop_facts(code->pool, &weighed->nest.graph, hottest_copy(weighed, stored.loop),
                   weighed->weights, code->listing->vector_bits);
    facts.body.copies = (double)loop->copies.count;
    EACH (copy, loop->copies)
        facts.body.vector_copies +=
            loop_is_vectorised(&weighed->nest.graph, *copy, weighed->weights);
    LoopRow row = times_of(code, &weighed->loops[stored.loop]);
    row.id = stored.id;
    row.number = number_of(stored);
    row.function = weighed->function;
    row.parent = parent;
    row.compiler = compiler_id(code, routine);
    row.module = routine->module;
    row.function_name = readable_name(code->pool, routine->symbol);
    row.location = range_text(code->pool, loop->range);
    row.level = loop_level(parent != 0, loop->has_inner);
    row.paths = facts.paths;
    write_loop(code->writer, &row);
    write_loop_model(code->writer, row.id, &facts.model);
    write_loop_body(code->writer, row.id, &facts.body);
}

/* A loop has at least the samples of those inside it, so a stored loop's parent is stored too. */
static void write_nest(CodeWriter *code, const WeighedRoutine *routine)
{
    int64_t *ids = NEW_ARRAY(code->pool, int64_t, routine->nest.loops.count);
    for (size_t i = 0; i < routine->nest.loops.count; i++) {
        if (!(routine->loops[i].total > 0 || routine->loops[i].inclusive > 0))
            continue;
        size_t parent = routine->nest.loops.items[i].parent;
        ids[i] = (int64_t)code->loops.count + 1;
        PUSH(code->pool, code->loops, (StoredLoop){.id = ids[i], .routine = routine, .loop = i});
        write_one_loop(code, LAST(code->loops), parent == NOT_FOUND ? 0 : ids[parent]);
    }
}

static int by_falling_self(const void *left, const void *right)
{
    const StoredLoop *a = left, *b = right;
    int order = COMPARE(b->routine->loops[b->loop].self, a->routine->loops[a->loop].self);
    return order ? order : COMPARE(a->id, b->id);
}

static void write_texts(CodeWriter *code, const char *folder)
{
    SORT(code->loops, by_falling_self);
    for (size_t i = 0; i < code->loops.count && i < LOOPS_WITH_TEXT; i++)
        write_source_text(code->writer, folder, code->loops.items[i], code->samples.scale.whole);
}

static void write_modules(const CodeWriter *code)
{
    EACH (module, code->listing->modules) {
        writer_do(code->writer, "UPDATE module SET inspection = ?3 WHERE source = ?1 AND name = ?2",
                  VALUES(TEXT(module->name), TEXT(inspection_name(module->inspection))));
        if (module->inspection == INSPECTION_CHANGED)
            writer_warn(code->writer, "changed-binary",
                        "%s is not the build that was recorded, so its lines, loops and flags are "
                        "left out. Put that build back, or record again.",
                        module->name);
    }
}

static int by_falling_weight(const void *left, const void *right)
{
    const WeighedRoutine *a = *(const WeighedRoutine *const *)left;
    const WeighedRoutine *b = *(const WeighedRoutine *const *)right;
    return a->self != b->self ? COMPARE(b->self, a->self) : COMPARE(a, b);
}

void write_listed_code(Writer *writer, const Listing *listing, Samples *samples,
                       const char *source_folder)
{
    Pool *pool = pool_new();
    CodeWriter code = {.pool = pool,
                       .writer = writer,
                       .listing = listing,
                       .samples = attribute_samples(pool, listing, samples),
                       .compilers = {pool},
                       .objects = {pool},
                       .functions = {pool}};
    LIST(const WeighedRoutine *) routines = {0};
    EACH (routine, code.samples.routines)
        if (routine->function)
            PUSH(pool, routines, routine);
    SORT(routines, by_falling_weight);
    EACH (routine, routines) {
        describe_function(&code, *routine);
        write_nest(&code, *routine);
    }
    if (!code.samples.scale.has_lines)
        write_lines(&code);
    if (source_folder)
        write_texts(&code, source_folder);
    write_compilers(writer, &code.compilers);
    write_modules(&code);
    writer_measure(writer, MEASURE_VECTOR_BITS, listing->vector_bits);
    pool_free(pool);
}
