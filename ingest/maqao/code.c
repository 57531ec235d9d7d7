/* The tables of functions and of loops, for the whole run or for one thread. */
#include <stdio.h>

#include "base/path.h"
#include "ingest/maqao/models.h"

enum { FUNCTIONS_PER_THREAD = 20 };

#define NAME_HEADINGS "function_name|Source Function|Function|Symbol|Name|Routine"
#define LOOP_HEADINGS "loop_id|Loop|ID"
#define PERCENT_HEADINGS                                                                      \
    "time_p|self_percent|Coverage (%)|Coverage (% app. time)|Coverage|Coverage run_0 (%)|"    \
    "Exclusive Coverage (%)|Exclusive Coverage run_0 (%)|Time Average (%)|Time (%)|Self (%)|" \
    "Percent|% Time"
#define SECONDS_HEADINGS                                                                      \
    "time_s|self_seconds|Time w.r.t. Wall Time (s)|Time w.r.t. Wall Time run_0 (s)|"          \
    "Exclusive Time w.r.t. Wall Time (s)|Exclusive Time w.r.t. Wall Time run_0 (s)|Self (s)|" \
    "Self Time (s)|Seconds|Time"
#define MAX_HEADINGS                                                       \
    "time_s_max|max_seconds|Time Max (s)|Time Max (s) [TID]|Max Time (s)|" \
    "Max Time Over Threads (s)|Max Time Over Threads run_0 (s)|"           \
    "Max Exclusive Time Over Threads (s)|Max Exclusive Time Over Threads run_0 (s)"
#define TIMED "inc_time_p|exc_time_p|" PERCENT_HEADINGS "|" SECONDS_HEADINGS "|" MAX_HEADINGS

typedef struct {
    Profile *profile;
    Csv *csv;
    Codes *codes;
    size_t module, name, source;
    size_t percent, seconds, threads, min, mean, max, deviation;
    size_t node, process, rank, thread;
    Site *site; /* if the whole file is about one thread */
} Sheet;

/* Since 2.21 each time comes with and without the loops inside, which `prefix` chooses between. */
static size_t time_column(const Csv *csv, const char *prefix, const char *names)
{
    char first[32];
    snprintf(first, sizeof first, "%s%.*s", prefix, (int)strcspn(names, "|"), names);
    size_t column = csv_column(csv, first);
    return column != NOT_FOUND ? column : csv_column(csv, names);
}

static Sheet sheet_new(Profile *profile, Csv *csv, Codes *codes, const char *prefix)
{
    Sheet sheet = {
        profile,
        csv,
        codes,
        .module = csv_column(csv, "module|Library|Shared Object"),
        .name = csv_column(csv, NAME_HEADINGS),
        .source = csv_column(csv, "source_info|Source Location|Source|Location|File|Source File"),
        .percent = time_column(csv, prefix, PERCENT_HEADINGS),
        .seconds = time_column(csv, prefix, SECONDS_HEADINGS),
        .threads = csv_column(csv, "nb_threads|Threads|Nb Threads run_0"),
        .min = time_column(csv, prefix,
                           "time_s_min|min_seconds|Time Min (s)|Time Min (s) [TID]|"
                           "Min Time (s)"),
        .mean = time_column(csv, prefix, "time_s_avg|mean_seconds|Time Average (s)|Mean Time (s)"),
        .max = time_column(csv, prefix, MAX_HEADINGS),
        .deviation = time_column(csv, prefix,
                                 "cov_deviation|deviation_percent|Deviation|"
                                 "Deviation (coverage)|Deviation (coverage) run_0"),
        .node = csv_column(csv, NODE_HEADINGS),
        .process = csv_column(csv, PROCESS_HEADINGS "|" RANK_HEADINGS),
        .rank = csv_column(csv, RANK_HEADINGS),
        .thread = csv_column(csv, THREAD_HEADINGS),
    };
    ThreadName name;
    if (thread_of_file(profile->pool, csv->name, &name))
        sheet.site = profile_site(profile, name.node, name.process, name.thread);
    codes->has_table |= !sheet.site && sheet.thread == NOT_FOUND && sheet.process == NOT_FOUND;
    return sheet;
}

static Site *thread_of_row(Sheet *sheet)
{
    Csv *csv = sheet->csv;
    const char *node = csv_text(csv, sheet->node), *process = csv_text(csv, sheet->process);
    const char *thread = csv_text(csv, sheet->thread);
    if (sheet->site || !(thread || process) || same(thread ? thread : process, "_ALL"))
        return sheet->site;
    Profile *profile = sheet->profile;
    node = node ? node : "";
    process = process ? process : "";
    if (profile->categories.count && !profile_find_site(profile, node, process, thread))
        csv_fail(csv, NOT_FOUND,
                 "the categorization has no row for this thread. Give both tables the same "
                 "columns Node, Process and Thread.");
    Site *site = profile_site(profile, node, process, thread);
    site->rank = known_or(site->rank, table_amount(csv, sheet->rank));
    return site;
}

static Times read_times(Sheet *sheet)
{
    Csv *csv = sheet->csv;
    Times times = {.percent = table_percent(csv, sheet->percent)};
    times.seconds = table_amount(csv, sheet->seconds);
    times.threads = table_amount(csv, sheet->threads);
    times.min = table_first_number(csv, sheet->min);
    times.mean = table_amount(csv, sheet->mean);
    times.max = table_first_number(csv, sheet->max);
    times.deviation = table_amount(csv, sheet->deviation);
    return times;
}

static void add_times(Code *code, Times times, const Site *thread)
{
    Times *sum = &code->gathered;
    if (thread) {
        double seconds = known_or(times.seconds, times.percent / 100 * thread->seconds);
        sum->seconds = add_known(sum->seconds, seconds);
        sum->percent = add_known(sum->percent, times.percent);
        sum->threads = add_known(sum->threads, 1);
        sum->min = fmin(sum->min, seconds);
        sum->max = fmax(sum->max, seconds);
    } else if (known(code->times.percent) || known(code->times.seconds)) {
        /* Two rows of one name are two parts of it, whose spreads cannot be joined. */
        code->times = (Times){add_known(code->times.percent, times.percent),
                              add_known(code->times.seconds, times.seconds),
                              MISSING,
                              MISSING,
                              MISSING,
                              MISSING,
                              MISSING};
    } else {
        code->times = times;
    }
}

static const char *module_of(const Sheet *sheet)
{
    const char *module = csv_text(sheet->csv, sheet->module);
    return module ? path_base(module) : NULL;
}

static void describe(Sheet *sheet, Code *code)
{
    if (!code->function)
        code->function = profile_keep(sheet->profile, csv_text(sheet->csv, sheet->name));
    if (!code->source)
        code->source = profile_keep(sheet->profile, csv_text(sheet->csv, sheet->source));
}

/* `cats` gives the function's share in each category, and past these in the user's libraries. */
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
        return "TBB";
    best -= has_tbb && best > CATEGORY_OMP;
    return best < CATEGORY_COUNT ? category_name((Category)best) : module;
}

static int by_falling_time(const void *left, const void *right)
{
    const ThreadTime *a = left, *b = right;
    int order = COMPARE(known_or(b->percent, b->seconds), known_or(a->percent, a->seconds));
    return order ? order : COMPARE(a->function, b->function);
}

/* The rows of one thread's file, from `first` on, give its time and then shrink to the hottest. */
static void close_thread(Profile *profile, Site *thread, size_t first)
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

/* A function may be called "total" too, so the row must also hold the sum of those above it. */
static bool is_total(const char *name, Times times, Times *sum)
{
    bool adds_up = fabs(times.seconds - sum->seconds) <= 0.02 * sum->seconds ||
                   fabs(times.percent - sum->percent) <= 0.02 * sum->percent;
    if (!name || same(name, "Total") || same(name, "TOTAL") ||
        (adds_up && matches_any(name, "total|totals|grand total")))
        return true;
    sum->seconds += known_or(times.seconds, 0);
    sum->percent += known_or(times.percent, 0);
    return false;
}

static void read_functions(Profile *profile, Csv *csv)
{
    Sheet sheet = sheet_new(profile, csv, &profile->functions, "inc_");
    size_t id = csv_column(csv, "function_id"), cats = csv_column(csv, "cats");
    size_t category = csv_column(csv, "Category"), samples = csv_column(csv, "Samples");
    size_t total = csv_column(csv, "total_percent|Total (%)|With Callees (%)");
    size_t first = profile->thread_times.count;
    Times sum = {0};
    bool has_tbb = csv_column(csv, "flops_sca_sp") != NOT_FOUND;
    while (table_next(csv)) {
        const char *name = csv_text(csv, sheet.name);
        Site *thread = thread_of_row(&sheet);
        Times times = read_times(&sheet);
        double number = csv_number(csv, id);
        if (csv->failed || !known(add_known(times.percent, add_known(times.seconds, times.max))) ||
            (!known(number) && !module_of(&sheet) && is_total(name, times, &sum)))
            continue;
        size_t index = profile_code(profile, sheet.codes, module_of(&sheet), number, name);
        Code *code = sheet.codes->all.items[index];
        describe(&sheet, code);
        add_times(code, times, thread);
        if (!code->category && csv_text(csv, cats))
            code->category = main_category(csv_text(csv, cats), has_tbb, code->module);
        if (!code->category)
            code->category = profile_keep(profile, csv_text(csv, category));
        if (thread) {
            PUSH(profile->pool, profile->thread_times,
                 (ThreadTime){thread, index, times.percent, times.seconds});
            continue;
        }
        code->samples = add_known(code->samples, table_amount(csv, samples));
        code->total_percent = table_percent(csv, total);
    }
    if (sheet.site)
        close_thread(profile, sheet.site, first);
}

/* The others are MAQAO's tables of blocks and of modules, and a GPU profiler's. */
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
    size_t id = csv_column(csv, LOOP_HEADINGS), function = csv_column(csv, "function_id");
    size_t level = csv_column(csv, "level"), parent = csv_column(csv, "Parent|Parent ID");
    size_t iterations = csv_column(csv, "Iterations|Iteration Count");
    size_t earlier = profile->loops.all.count;
    while (table_next(csv)) {
        if (csv_text(csv, id) && matches_any(csv_text(csv, id), "Total|Totals"))
            continue;
        Site *thread = thread_of_row(&sheet);
        Times times = read_times(&sheet);
        double number = table_first_number(csv, id);
        const char *place = known(number) ? NULL : csv_text(csv, sheet.source);
        if (csv->failed || !(known(number) || place))
            continue;
        size_t index = profile_code(profile, sheet.codes, module_of(&sheet), number, place);
        Code *code = sheet.codes->all.items[index];
        describe(&sheet, code);
        if (index < earlier && !thread)
            complete_times(&code->times, times);
        else
            add_times(code, times, thread);
        code->level = code->level ? code->level : level_of(csv, level);
        code->function_number = known_or(code->function_number, csv_number(csv, function));
        code->parent_number = known_or(code->parent_number, table_first_number(csv, parent));
        code->iterations = known_or(code->iterations, table_amount(csv, iterations));
        if (!code->models.count)
            model_read(profile, csv, &model, code);
    }
}

#define LOOP_SIGNS "loop_id|Loop|level"

const TableKind loops_kind = {"loops", LOOP_SIGNS " & " TIMED, "block_id|CQA cycles", read_loops};
const TableKind loop_models_kind = {"expert loops", LOOP_SIGNS " & CQA cycles", NULL, read_loops};
