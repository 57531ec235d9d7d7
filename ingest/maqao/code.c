/* The tables of functions and of loops, for the whole run or for one thread. */
#include "ingest/maqao/models.h"
#include "ingest/maqao/sheet.h"
#include "ingest/maqao/totals.h"

enum { FUNCTIONS_PER_THREAD = 20 };

/*
 * Returns the category with the largest share. `cats` lists the function's share in each category,
 * followed by its share in each of the user's libraries.
 */
static const char *main_category(const char *cats, bool has_tbb, const char *module)
{
    size_t best = 0, index = 0;
    double most = 0;
    for (Span rest = span_of(cats), share; span_split(&rest, ',', &share); index++)
        if (parse_number(share) > most) {
            most = parse_number(share);
            best = index;
        }
    if (most <= 0)
        return NULL;
    if (has_tbb && best == CATEGORY_OMP + 1)
        return CATEGORY_TBB;
    best -= has_tbb && best > CATEGORY_OMP;
    return best < CATEGORY_COUNT ? category_name((Category)best) : module;
}

static int by_falling_time(const void *left, const void *right)
{
    const ThreadTime *a = left, *b = right;
    int order = COMPARE(known_or(b->percent, b->seconds), known_or(a->percent, a->seconds));
    return order ? order : COMPARE(a->function, b->function);
}

/*
 * Finishes one thread's file, whose rows start at `first`. Their sum is the thread's time, and only
 * the hottest are kept.
 */
static void close_thread(Profile *profile, Scope *thread, size_t first)
{
    size_t count = profile->thread_times.count - first;
    if (!count)
        return;
    ThreadTime *times = profile->thread_times.items + first;
    qsort(times, count, sizeof *times, by_falling_time);
    double seconds = MISSING;
    for (size_t i = 0; i < count; i++)
        seconds = add_known(seconds, times[i].seconds);
    thread->seconds = known_or(thread->seconds, seconds);
    if (count > FUNCTIONS_PER_THREAD)
        profile->thread_times.count = first + FUNCTIONS_PER_THREAD;
}

static double size_of(Times times)
{
    return known_or(times.seconds, known_or(times.percent, times.max));
}

static const char *category_of(Profile *profile, const char *cell)
{
    return cell && usual_category(cell) ? usual_category(cell) : profile_keep(profile, cell);
}

/*
 * A list of the hottest functions may have a column "Rank" that only numbers the rows. It is
 * recognised by no number occurring twice.
 */
static void refuse_ranking(Sheet *sheet, size_t rows)
{
    Profile *profile = sheet->profile;
    if (sheet->rank != NOT_FOUND && sheet->thread == NOT_FOUND && rows > 1 &&
        rows == profile->functions.all.count && rows == profile->scopes.count &&
        !matches_any(sheet->csv->headings.items[sheet->rank], "MPI*"))
        csv_fail(sheet->csv, sheet->rank,
                 "this column seems to number the rows. Remove it, or head it \"MPI Rank\" if "
                 "that is what it holds.");
}

static void read_functions(Profile *profile, Csv *csv)
{
    Sheet sheet = sheet_new(profile, csv, &profile->functions, "inc_");
    size_t id = csv_column(csv, "function_id"), cats = csv_column(csv, "cats");
    size_t category = csv_column(csv, "Category"), samples = csv_column(csv, "Samples");
    size_t total = csv_column(csv, "total_percent|Total (%)|With Callees (%)");
    size_t first = profile->thread_times.count;
    Totals totals = {0};
    bool has_tbb = csv_column(csv, "flops_sca_sp") != NOT_FOUND;
    while (sheet_next(&sheet)) {
        const char *name = csv_text(csv, sheet.name);
        Times times = sheet_times(&sheet);
        double number = csv_number(csv, id);
        if (!known(size_of(times)) ||
            (!known(number) && totals_take(&totals, name, size_of(times))))
            continue;
        Scope *thread = sheet_thread(&sheet);
        if (csv->failed)
            break;
        size_t index = profile_code(profile, sheet.codes, sheet_module(&sheet), number, name);
        Code *code = sheet.codes->all.items[index];
        sheet_describe(&sheet, code);
        sheet_refuse_repeat(&sheet, code, thread);
        code_add_times(code, times, thread);
        if (!code->category && csv_text(csv, cats))
            code->category = main_category(csv_text(csv, cats), has_tbb, code->module);
        if (!code->category)
            code->category = category_of(profile, csv_text(csv, category));
        if (thread) {
            PUSH(profile->pool, profile->thread_times,
                 (ThreadTime){thread, index, times.percent, times.seconds});
            continue;
        }
        code->samples = add_known(code->samples, table_amount(csv, samples));
        code->total_percent = table_percent(csv, total);
    }
    if (sheet.scope)
        close_thread(profile, sheet.scope, first);
    refuse_ranking(&sheet, profile->thread_times.count - first);
}

/* The excluded headings are those of MAQAO's table of blocks, and of GPU profilers. */
const TableKind functions_kind = {"functions", NAME_HEADINGS " & " TIMED,
                                  "block_id|Total Time (ns)|TotalDurationNs", read_functions};

static const char *level_of(Csv *csv, size_t column)
{
    static const char *const levels[][2] = {
        {"Single", "Single"},
        {"Innermost|Inner", "Innermost"},
        {"InBetween|In?Between|Between|Middle", "InBetween"},
        {"Outermost|Outer", "Outermost"},
    };
    const char *cell = csv_text(csv, column);
    for (size_t i = 0; cell && i < COUNT_OF(levels); i++)
        if (matches_any(cell, levels[i][0]))
            return levels[i][1];
    if (cell)
        csv_fail(csv, column,
                 "\"%.60s\" is no level. Write Single, Innermost, InBetween or "
                 "Outermost.",
                 cell);
    return NULL;
}

/* A second table of the same loops adds what the first lacks. */
static void complete_times(Times *times, Times more)
{
    *times =
        (Times){known_or(times->percent, more.percent),    known_or(times->seconds, more.seconds),
                known_or(times->threads, more.threads),    known_or(times->min, more.min),
                known_or(times->mean, more.mean),          known_or(times->max, more.max),
                known_or(times->deviation, more.deviation)};
}

static void read_loops(Profile *profile, Csv *csv)
{
    Sheet sheet = sheet_new(profile, csv, &profile->loops, "exc_");
    ModelColumns model = model_columns(csv);
    size_t id = csv_column(csv, "loop_id|Loop|ID"), function = csv_column(csv, "function_id");
    size_t level = csv_column(csv, "level"), parent = csv_column(csv, "Parent|Parent ID");
    size_t iterations = csv_column(csv, "Iterations|Iteration Count");
    size_t earlier = profile->loops.all.count;
    Totals totals = {0};
    while (sheet_next(&sheet)) {
        if (names_summary(csv_text(csv, id)))
            continue;
        Times times = sheet_times(&sheet);
        double number = loop_id(&profile->loop_ids, csv, id);
        const char *place = known(number) ? NULL : csv_text(csv, sheet.source);
        if (known(number) || place)
            totals_take(&totals, "loop", known_or(size_of(times), 0));
        else if (!known(size_of(times)) ||
                 totals_take(&totals, csv_text(csv, sheet.name), size_of(times)))
            continue;
        else
            csv_fail(csv, NOT_FOUND,
                     "this loop has no Loop ID and no Source. Give it one of them.");
        Scope *thread = sheet_thread(&sheet);
        if (csv->failed)
            break;
        size_t index = profile_code(profile, sheet.codes, sheet_module(&sheet), number, place);
        Code *code = sheet.codes->all.items[index];
        sheet_describe(&sheet, code);
        if (known(size_of(times)))
            sheet_refuse_repeat(&sheet, code, thread);
        if (!code->source)
            code->source = profile_keep(profile, loop_id_name(csv, id));
        if (index < earlier && !thread)
            complete_times(&code->times, times);
        else
            code_add_times(code, times, thread);
        code->level = code->level ? code->level : level_of(csv, level);
        code->function_number = known_or(code->function_number, csv_number(csv, function));
        code->parent_number =
            known_or(code->parent_number, loop_id(&profile->loop_ids, csv, parent));
        code->iterations = known_or(code->iterations, table_amount(csv, iterations));
        if (!code->models.count)
            model_read(profile, csv, &model, code);
    }
    profile->has_parents |= parent != NOT_FOUND;
}

#define LOOP_SIGNS "loop_id|Loop|level"

const TableKind loops_kind = {"loops", LOOP_SIGNS " & " TIMED, "block_id|CQA cycles", read_loops};
const TableKind loop_models_kind = {"expert loops", LOOP_SIGNS " & CQA cycles", NULL, read_loops};
