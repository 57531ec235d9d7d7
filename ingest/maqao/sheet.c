#include "ingest/maqao/sheet.h"

#include <stdio.h>

#include "base/path.h"
#include "ingest/csv/units.h"
#include "ingest/maqao/totals.h"

static size_t time_column(const Csv *csv, const char *prefix, const char *names)
{
    char first[32];
    snprintf(first, sizeof first, "%s%.*s", prefix, (int)strcspn(names, "|"), names);
    size_t column = csv_column(csv, first);
    return column != NOT_FOUND ? column : csv_column(csv, names);
}

static void refuse_duplicate_column(Csv *csv, size_t column)
{
    size_t other = csv_duplicate_column(csv, column);
    if (other != NOT_FOUND)
        csv_fail(csv, other,
                 "column %zu has this heading too. Keep one, and save each run as a file of its "
                 "own.",
                 column + 1);
}

static void refuse_foreign_times(Csv *csv)
{
    for (size_t column = 0; column < csv->headings.count; column++) {
        const char *heading = csv->headings.items[column];
        if (matches_any(heading, "Time [[(]*|Time[[(]*") && !heading_unit(heading).is_percent &&
            !known(unit_seconds(bracketed_unit(heading))))
            csv_refuse_unit(csv, column, TIME_UNITS);
    }
}

Sheet sheet_new(Profile *profile, Csv *csv, Codes *codes, const char *prefix)
{
    alias_time_headings(csv);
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
        .run = csv_column(csv, "Run|Run Name|Run ID|Version|Configuration|Trial|Repetition"),
        .rows = {csv->keys.pool},
    };
    if (sheet.seconds == NOT_FOUND)
        refuse_foreign_times(csv);
    refuse_duplicate_column(csv, sheet.percent);
    refuse_duplicate_column(csv, sheet.seconds);
    ThreadName name;
    if (thread_of_file(profile->pool, csv->name, &name))
        sheet.scope = profile_scope(profile, name.node, name.process, name.thread);
    codes->has_table |= !sheet.scope && sheet.thread == NOT_FOUND && sheet.process == NOT_FOUND;
    codes->file = codes->file ? codes->file : profile_keep(profile, csv->name);
    return sheet;
}

static bool is_all(const char *place)
{
    return same(place, "_ALL");
}

/* Refuses a table that holds several runs, since their rows would be added up. */
static void check_run(Sheet *sheet)
{
    const char *run = profile_keep(sheet->profile, csv_text(sheet->csv, sheet->run));
    sheet->run_name = sheet->run_name ? sheet->run_name : run;
    if (run && run != sheet->run_name)
        csv_fail(sheet->csv, sheet->run,
                 "this row is of another run than those above. Save each run as a file of its "
                 "own.");
}

bool sheet_next(Sheet *sheet)
{
    Csv *csv = sheet->csv;
    while (table_next(csv)) {
        const char *node = csv_text(csv, sheet->node), *process = csv_text(csv, sheet->process);
        const char *thread = csv_text(csv, sheet->thread);
        if (is_all(thread ? thread : process) &&
            ((process && !is_all(process)) || (node && !is_all(node))))
            continue;
        if (names_summary(thread ? thread : process))
            continue;
        check_run(sheet);
        return !csv->failed;
    }
    return false;
}

Scope *sheet_thread(Sheet *sheet)
{
    Csv *csv = sheet->csv;
    Profile *profile = sheet->profile;
    const char *node = csv_text(csv, sheet->node), *process = csv_text(csv, sheet->process);
    const char *thread = csv_text(csv, sheet->thread);
    const Scope *last = sheet->last_thread;
    if (last && !thread && (!process || sheet->thread != NOT_FOUND))
        csv_fail(csv, sheet->thread != NOT_FOUND ? sheet->thread : sheet->process,
                 "this cell is empty, unlike the one above. Fill it in, or write _ALL for the "
                 "whole run.");
    if (sheet->scope || !(thread || process) || is_all(thread ? thread : process))
        return sheet->scope;
    /* A spreadsheet saves merged cells with their text in the first row only. */
    node = node ? node : last ? last->node : "";
    double rank = process || !last ? table_first_number(csv, sheet->rank) : last->rank;
    process = process ? process : last ? last->process : "";
    if (profile->categories.count && !profile_find_scope(profile, node, process, thread))
        csv_fail(csv, NOT_FOUND,
                 "the categorization has no row for this thread. Give both tables the same "
                 "columns Node, Process and Thread.");
    Scope *scope = profile_scope(profile, node, process, thread);
    scope->rank = known_or(scope->rank, rank);
    sheet->last_thread = scope;
    return scope;
}

Times sheet_times(Sheet *sheet)
{
    Csv *csv = sheet->csv;
    Times times = {.percent = table_percent(csv, sheet->percent)};
    times.seconds = table_seconds(csv, sheet->seconds);
    times.threads = table_amount(csv, sheet->threads);
    times.min = table_seconds(csv, sheet->min);
    times.mean = table_seconds(csv, sheet->mean);
    times.max = table_seconds(csv, sheet->max);
    times.deviation = table_amount(csv, sheet->deviation);
    return times;
}

void code_add_times(Code *code, Times times, const Scope *thread)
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
        /*
         * Two rows with one name are parts of one function. Their spreads over threads cannot be
         * combined.
         */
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

/*
 * Some repeats are legitimate: MAQAO lists the parts of a function separately, and all unnamed code
 * under one name.
 */
void sheet_refuse_repeat(Sheet *sheet, const Code *code, const Scope *thread)
{
    Csv *csv = sheet->csv;
    bool is_unnamed =
        !known(code->number) && (!code->function || matches_any(code->function, "*unknown*"));
    if (sheet->profile->reading->bundle->part || sheet->scope || is_unnamed)
        return;
    const void *key[] = {code, thread, profile_keep(sheet->profile, csv_text(csv, sheet->source))};
    size_t first = intern(&sheet->rows, KEY(key));
    if (first == sheet->row_lines.count)
        PUSH(sheet->rows.pool, sheet->row_lines, csv->line);
    else
        csv_fail(csv, NOT_FOUND,
                 "line %zu is about the same code, so this table seems to hold several runs. Save "
                 "each run as a file of its own. If it is one run, tell the rows apart with a "
                 "column Module, Source or Thread.",
                 sheet->row_lines.items[first]);
}

const char *sheet_module(const Sheet *sheet)
{
    const char *module = csv_text(sheet->csv, sheet->module);
    return module ? path_base(module) : NULL;
}

void sheet_describe(Sheet *sheet, Code *code)
{
    if (!code->function)
        code->function = profile_keep(sheet->profile, csv_text(sheet->csv, sheet->name));
    if (!code->source)
        code->source = profile_keep(sheet->profile, csv_text(sheet->csv, sheet->source));
}
