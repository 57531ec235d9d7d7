/*
 * Reads tables of time by category. They have either a row for each thread and a column for each
 * category, or a row for each category.
 */
#include <ctype.h>

#include "ingest/csv/units.h"
#include "ingest/maqao/tables.h"
#include "ingest/maqao/totals.h"

#define SECONDS_HEADINGS TIME_HEADINGS "|Total Time (s)"
#define SHARE_HEADINGS "Coverage (%)|Coverage|Percent|%|Time (%)|Share (%)|Share"

enum { MOST_PERCENT = 105 }; /* the most that rounded shares may add up to */

typedef struct {
    size_t column;
    bool is_seconds;
} CategoryColumn;

typedef struct {
    Profile *profile;
    Csv *csv;
    size_t node, process, rank, thread, id, metric, seconds, total, samples, elapsed;
    LIST(CategoryColumn) categories; /* indexed like the profile's categories */
    const char *first_metric;
    const char *last_node, *last_process; /* those of the rows above */
    double last_rank;
} CategoryTable;

const char *usual_category(const char *name)
{
    static const struct {
        const char *spellings;
        Category category;
    } aliases[] = {
        {"Exe|Executable|Compute|Computation", CATEGORY_BINARY},
        {"OpenMP", CATEGORY_OMP},
        {"Pthreads", CATEGORY_PTHREAD},
        {"I/O", CATEGORY_IO},
        {"Other", CATEGORY_OTHERS},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (matches_any(name, aliases[i].spellings))
            return category_name(aliases[i].category);
    if (matches_any(name, CATEGORY_TBB))
        return CATEGORY_TBB;
    Category category = category_named(name);
    return category < CATEGORY_COUNT ? category_name(category) : NULL;
}

static size_t category_index(Profile *profile, const char *name)
{
    size_t index = 0;
    while (index < profile->categories.count && !same(profile->categories.items[index], name))
        index++;
    if (index == profile->categories.count)
        PUSH(profile->pool, profile->categories, profile_keep(profile, name));
    return index;
}

static bool is_bookkeeping(const CategoryTable *table, size_t column, const char *name)
{
    const size_t others[] = {table->node, table->process, table->rank,    table->thread,
                             table->id,   table->metric,  table->seconds, table->samples};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] == column)
            return true;
    return !name[0] || matches_any(name, "#*|Total|Sum|Coverage|Time");
}

/*
 * A column such as "MPI (min)" must be refused. If it were skipped, its time would go to the other
 * categories.
 */
static bool has_unknown_unit(const Csv *csv, size_t column)
{
    const char *heading = csv->headings.items[column];
    Span unit = bracketed_unit(heading);
    if (!unit.at || known(unit_seconds(unit)) || heading_unit(heading).is_percent)
        return false;
    Span name = span_trim((Span){heading, strcspn(heading, "([")});
    return usual_category(span_copy(csv->keys.pool, name)) != NULL;
}

static void find_categories(CategoryTable *table)
{
    Profile *profile = table->profile;
    for (size_t column = 0; column < table->csv->headings.count; column++) {
        HeadingUnit unit = heading_unit(table->csv->headings.items[column]);
        const char *name = span_copy(profile->pool, unit.name), *usual = usual_category(name);
        if (has_unknown_unit(table->csv, column))
            csv_refuse_unit(table->csv, column, "%, " TIME_UNITS);
        if (is_bookkeeping(table, column, name) ||
            !(usual || unit.is_percent || table->total != NOT_FOUND))
            continue;
        if (category_index(profile, usual ? usual : name) == table->categories.count)
            PUSH(profile->pool, table->categories, (CategoryColumn){column, known(unit.seconds)});
    }
    category_index(profile, category_name(CATEGORY_OTHERS));
}

/*
 * Returns the cell that names a node, process or thread. Returns "" if the table has no such
 * column, and NULL if the row covers all of them.
 */
static const char *place_in(const CategoryTable *table, size_t column)
{
    const char *cell = csv_text(table->csv, column);
    if (column == NOT_FOUND)
        return "";
    return cell && !matches_any(cell, "_ALL|all|\\*") ? cell : NULL;
}

/*
 * ONE View's page has a single column of labels, in which a process belongs to the last node above
 * it, and a thread to the last process.
 */
static Scope *labelled_scope(CategoryTable *table)
{
    const char *label = csv_text(table->csv, table->id), *thread = NULL;
    const char *blank = label ? strchr(label, ' ') : NULL;
    const char *name = blank ? profile_keep(table->profile, blank + 1) : NULL;
    if (name && matches_any(label, "Node *")) {
        table->last_node = name;
        return profile_scope(table->profile, name, NULL, NULL);
    }
    if (name && matches_any(label, "Process *"))
        table->last_process = name;
    else if (name && matches_any(label, "Thread *"))
        thread = name;
    else if (label && known(parse_number(span_of(label))))
        thread = label;
    else
        return profile_scope(table->profile, NULL, NULL, NULL);
    return profile_scope(table->profile, table->last_node, table->last_process, thread);
}

static Scope *scope_of_row(CategoryTable *table)
{
    size_t process_column = table->process != NOT_FOUND ? table->process : table->rank;
    if (table->thread == NOT_FOUND && process_column == NOT_FOUND && table->id != NOT_FOUND)
        return labelled_scope(table);
    const char *node = place_in(table, table->node), *process = place_in(table, process_column);
    const char *thread = place_in(table, table->thread);
    /* A spreadsheet saves merged cells with their text in the first row only. */
    if (node)
        table->last_node = profile_keep(table->profile, node);
    if (process) {
        table->last_process = profile_keep(table->profile, process);
        table->last_rank = table_first_number(table->csv, table->rank);
    }
    if (thread && thread[0])
        return profile_scope(table->profile, table->last_node, table->last_process, thread);
    if (process && process[0])
        return profile_scope(table->profile, table->last_node, process, NULL);
    return profile_scope(table->profile, node && node[0] ? node : NULL, NULL, NULL);
}

static const char *categories_with_shares(Profile *profile, const double *percents)
{
    Text names = text_new(profile->pool);
    for (size_t i = 0; i < profile->categories.count; i++)
        if (percents[i] > 0)
            text_join(&names, ", ", profile->categories.items[i]);
    return names.data;
}

/* Checks the sum of the shares, and adds whatever is missing from 100 % to Others. */
static void close_shares(Profile *profile, Csv *csv, Scope *scope, double *percents)
{
    double sum = 0;
    for (size_t i = 0; i < profile->categories.count; i++)
        sum += percents[i] = known_or(percents[i], 0);
    if (sum > MOST_PERCENT)
        csv_fail(csv, NOT_FOUND,
                 "the categories add up to %.4g %% (%s). Give shares of 100, or head their columns "
                 "like \"MPI (s)\". Remove any column in %% that is no category.",
                 sum, categories_with_shares(profile, percents));
    if (fabs(sum - 1) <= 0.02)
        csv_fail(csv, NOT_FOUND,
                 "the categories add up to %.4g, as fractions do. Give them in percent, with the "
                 "rest under Others.",
                 sum);
    if (sum > 0 && sum < 99)
        percents[category_index(profile, category_name(CATEGORY_OTHERS))] += 100 - sum;
    scope->percents = sum > 0 ? percents : NULL;
}

static void read_shares(CategoryTable *table, Scope *scope)
{
    Profile *profile = table->profile;
    double *percents = NEW_ARRAY(profile->pool, double, profile->categories.count);
    double total = table_amount(table->csv, table->total), seconds = 0;
    for (size_t i = 0; i < table->categories.count; i++) {
        CategoryColumn of = table->categories.items[i];
        percents[i] =
            known_or((of.is_seconds ? table_seconds : table_amount)(table->csv, of.column), 0);
        seconds += of.is_seconds ? percents[i] : 0;
    }
    if (seconds > 0)
        scope->seconds = fmax(scope->seconds, seconds);
    for (size_t i = 0; i < table->categories.count; i++)
        if (table->categories.items[i].is_seconds)
            percents[i] = 100 * ratio(percents[i], scope->seconds);
        else if (table->total != NOT_FOUND)
            percents[i] = 100 * ratio(percents[i], total);
    scope->weight = known_or(total, known_or(scope->samples, scope->seconds));
    close_shares(profile, table->csv, scope, percents);
}

/* Whether the row is a sum or mean that a spreadsheet added. A host may still be called "max". */
static bool is_summary(const CategoryTable *table)
{
    const char *node = csv_text(table->csv, table->node);
    bool is_host = node && matches_any(node, "min|max") && islower((unsigned char)node[0]) &&
                   csv_text(table->csv, table->thread);
    EACH (cell, table->csv->row.cells)
        if (names_summary(cell->at) && !(is_host && cell->at == node))
            return true;
    return false;
}

static void read_row(CategoryTable *table)
{
    Csv *csv = table->csv;
    const char *metric = profile_keep(table->profile, csv_text(csv, table->metric));
    table->first_metric = table->first_metric ? table->first_metric : metric;
    if (metric != table->first_metric || is_summary(table))
        return;
    size_t before = table->profile->scopes.count;
    Scope *scope = scope_of_row(table);
    if (table->profile->scopes.count == before) {
        csv_fail(csv, NOT_FOUND,
                 "an earlier row is about the same thread. Tell them apart with the columns "
                 "Node, Process and Thread.");
        return;
    }
    scope->rank = scope->process ? table->last_rank : MISSING;
    scope->seconds = table_seconds(csv, table->seconds);
    scope->samples = table_amount(csv, table->samples);
    read_shares(table, scope);
    if (!scope->node)
        table->profile->wall_seconds = table_amount(csv, table->elapsed);
}

static void read_threads(Profile *profile, Csv *csv)
{
    alias_time_headings(csv);
    CategoryTable table = {
        profile,
        csv,
        .node = csv_column(csv, NODE_HEADINGS),
        .process = csv_column(csv, PROCESS_HEADINGS),
        .rank = csv_column(csv, RANK_HEADINGS),
        .thread = csv_column(csv, THREAD_HEADINGS),
        .id = csv_column(csv, "ID"),
        .metric = csv_column(csv, "Metric"),
        .seconds = csv_column(csv, SECONDS_HEADINGS),
        .total = csv_column(csv, "#total"),
        .samples = csv_column(csv, "Nb Cycle Events|#event_count|Samples"),
        .elapsed = csv_column(csv, "#Elapsed Time"),
        .last_node = "",
        .last_process = "",
        .last_rank = MISSING,
    };
    find_categories(&table);
    while (table_next(csv))
        read_row(&table);
}

const TableKind threads_kind = {
    "categorization",
    "Binary (%)|Binary|binary_percent|Binary (s)|Binary (ms)|Exe (%)|Exe|Exe (s)|Compute (%)|"
    "Compute (s)|Compute (ms)|Computation (%)|Computation (s) & " TIME_HEADINGS "|" THREAD_HEADINGS
    "|" PROCESS_HEADINGS "|" RANK_HEADINGS "|Binary (s)",
    .read = read_threads,
};

static void read_categories(Profile *profile, Csv *csv)
{
    alias_time_headings(csv);
    size_t name = csv_column(csv, "Category"), share = csv_column(csv, SHARE_HEADINGS);
    size_t time = csv_column(csv, SECONDS_HEADINGS);
    LIST(double) values = {0};
    Interner names = {profile->pool};
    double seconds = MISSING;
    category_index(profile, category_name(CATEGORY_OTHERS));
    while (table_next(csv)) {
        const char *cell = csv_text(csv, name);
        if (!cell || names_summary(cell))
            continue;
        if (!intern_is_new(&names, span_of(cell)))
            csv_fail(csv, name,
                     "this category has a row above too, so the table seems to hold several runs. "
                     "Save each run as a file of its own.");
        size_t index = category_index(profile, usual_category(cell) ? usual_category(cell) : cell);
        while (values.count < profile->categories.count)
            PUSH(profile->pool, values, 0);
        double own = table_seconds(csv, time);
        values.items[index] += known_or(share == NOT_FOUND ? own : table_percent(csv, share), 0);
        seconds = add_known(seconds, own);
    }
    if (!values.count)
        return;
    if (share == NOT_FOUND)
        EACH (value, values)
            *value = 100 * ratio(*value, seconds);
    Scope *run = profile_scope(profile, NULL, NULL, NULL);
    run->seconds = seconds;
    close_shares(profile, csv, run, values.items);
}

const TableKind categories_kind = {"categorization",
                                   "Category & " SHARE_HEADINGS "|" SECONDS_HEADINGS,
                                   "Function|Function Name|Name|Loop ID", read_categories};
