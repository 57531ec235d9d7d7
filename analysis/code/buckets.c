#include "analysis/code/buckets.h"

#include "analysis/code/loops.h"

enum { MOST_BUCKETS = 9 };

/*
 * A bucket takes the values greater than `above`, up to and including `upto`. A list of buckets
 * ends with one that has no name.
 */
typedef struct {
    const char *name;
    double above, upto;
} Bucket;

static const Bucket by_coverage[] = {
    {"> 8%", 8, INFINITY},
    {"4% to 8%", 4, 8},
    {"2% to 4%", 2, 4},
    {"1% to 2%", 1, 2},
    {"0.5% to 1%", 0.5, 1},
    {"0.25% to 0.5%", 0.25, 0.5},
    {"0.125% to 0.25%", 0.125, 0.25},
    {"< 0.125%", 0, 0.125},
    {NULL},
};

/* An unknown value counts as -1. */
static const Bucket by_paths[] = {
    {"1", -1, 1},         {"2", 1, 2},
    {"3 to 4", 2, 4},     {"5 to 8", 4, 8},
    {"9 to 16", 8, 16},   {"17 to 32", 16, 32},
    {"33 to 64", 32, 64}, {"> 64", 64, INFINITY},
    {"unknown", -2, -1},  {NULL},
};

static const Bucket by_iterations[] = {
    {"1 to 10", -1, 10},
    {"10 to 25", 10, 25},
    {"25 to 50", 25, 50},
    {"50 to 100", 50, 100},
    {"> 100", 100, INFINITY},
    {"unknown", -2, -1},
    {NULL},
};

typedef struct {
    const Bucket *buckets;
    double counts[MOST_BUCKETS], percents[MOST_BUCKETS];
} Tally;

static void tally_add(Tally *tally, double value, double percent)
{
    for (size_t i = 0; tally->buckets[i].name; i++)
        if (value > tally->buckets[i].above && value <= tally->buckets[i].upto) {
            tally->counts[i]++;
            tally->percents[i] += percent;
        }
}

static void add_rows(Table *table, const Tally *tally)
{
    double sum = 0;
    for (size_t i = 0; tally->buckets[i].name; i++) {
        sum += tally->percents[i];
        table_add(table, VALUES(TEXT(tally->buckets[i].name), NUMBER(tally->counts[i]),
                                NUMBER(tally->percents[i]), NUMBER(sum)));
    }
}

static void fill_functions(Table *table)
{
    Tally tally = {by_coverage};
    EACH (function, functions_in(table->run, table->source)->all)
        tally_add(&tally, function->self_percent, function->self_percent);
    add_rows(table, &tally);
}

static void fill_innermost(Table *table)
{
    Tally tally = {by_coverage};
    EACH (loop, loops_in(table->run, table->source)->all)
        if (loop->is_innermost)
            tally_add(&tally, loop->self_percent, loop->self_percent);
    add_rows(table, &tally);
}

static void fill_paths(Table *table)
{
    Tally tally = {by_paths};
    EACH (loop, loops_in(table->run, table->source)->all)
        if (loop->is_innermost)
            tally_add(&tally, known_or(loop->path_count, -1), known_or(loop->self_percent, 0));
    add_rows(table, &tally);
}

static void fill_iterations(Table *table)
{
    Tally tally = {by_iterations};
    EACH (loop, loops_in(table->run, table->source)->all)
        if (loop->is_innermost)
            tally_add(&tally, known_or(loop->iterations, -1), known_or(loop->self_percent, 0));
    add_rows(table, &tally);
}

static void fill_levels(Table *table)
{
    Tally all = {by_coverage}, inner = all, between = all, outer = all;
    EACH (loop, loops_in(table->run, table->source)->all) {
        Tally *level = same(loop->level, "Outermost") ? &outer : &between;
        tally_add(&all, loop->self_percent, loop->self_percent);
        if (loop->level)
            tally_add(loop->is_innermost ? &inner : level, loop->self_percent, loop->self_percent);
    }
    double sum = 0;
    for (size_t i = 0; by_coverage[i].name; i++) {
        sum += all.percents[i];
        table_add(table, VALUES(TEXT(by_coverage[i].name), NUMBER(all.counts[i]),
                                NUMBER(all.percents[i]), NUMBER(sum), NUMBER(inner.percents[i]),
                                NUMBER(between.percents[i]), NUMBER(outer.percents[i])));
    }
}

/* clang-format off */
#define BUCKET_COLUMNS \
    {"bucket", "Bucket", UNIT_TEXT}, \
    {"count", "Count", UNIT_COUNT, NULL, FOLD_SUM}, \
    {"percent", "Coverage", UNIT_PERCENT, NULL, FOLD_SUM}, \
    {"cumulated_percent", "Cumulated coverage", UNIT_PERCENT}
/* clang-format on */

static const Column bucket_columns[] = {BUCKET_COLUMNS, {NULL}};

static const Column level_columns[] = {
    BUCKET_COLUMNS,
    {"innermost_percent", "Innermost or single", UNIT_PERCENT, NULL, FOLD_SUM},
    {"between_percent", "In between", UNIT_PERCENT, NULL, FOLD_SUM},
    {"outermost_percent", "Outermost", UNIT_PERCENT, NULL, FOLD_SUM},
    {NULL},
};

#define TIMED_LOOP "loop WHERE self_percent NOT NULL AND level NOT NULL"

const TableSpec function_profile_table = {"function_profile", "functions by their coverage",
                                          bucket_columns, "function WHERE self_percent NOT NULL",
                                          .fill = fill_functions};
const TableSpec loop_profile_table = {"loop_profile", "loops by their coverage and level",
                                      level_columns, TIMED_LOOP, .fill = fill_levels};
const TableSpec innermost_loop_profile_table = {"innermost_loop_profile",
                                                "innermost loops by their coverage", bucket_columns,
                                                TIMED_LOOP, .fill = fill_innermost};
const TableSpec path_profile_table = {"path_profile", "innermost loops by their number of paths",
                                      bucket_columns, TIMED_LOOP " AND paths NOT NULL",
                                      .fill = fill_paths};
const TableSpec iteration_profile_table = {
    "iteration_profile", "innermost loops by their number of iterations", bucket_columns,
    TIMED_LOOP " AND iterations NOT NULL", .fill = fill_iterations};
