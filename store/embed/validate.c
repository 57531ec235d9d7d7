#include "store/embed/validate.h"

#include "store/measure.h"
#include "store/query.h"

#define RANK_LIMIT "16777216"

/*
 * True if a row's parent is missing or the table has a cycle. Every cycle contains a row whose id
 * is not above its parent's, so the search starts only from such rows.
 */
#define BAD_PARENT                                                                                 \
    "parent != 0 AND parent NOT IN (SELECT id FROM [%s] WHERE source = ?1) OR EXISTS ("            \
    "WITH RECURSIVE up (id, depth) AS (SELECT id, 0 FROM [%s] WHERE source = ?1 AND parent >= id"  \
    " UNION ALL SELECT parent, depth + 1 FROM up JOIN [%s] AS t ON t.source = ?1 AND t.id = up.id" \
    " WHERE depth < 200) SELECT 1 FROM up WHERE depth = 200)"

/*
 * Rows that must not exist, in addition to what fault_of() infers from the names of columns. A rule
 * applies to every format that has its table, so keep it when a later format drops that table.
 */
static const struct {
    const char *table, *condition;
} impossible[] = {
    {"measure", "key = 'slices' AND value NOT BETWEEN 1 AND 400"},
    {"measure",
     "key IN ('ranks_per_bin', 'thread_slice_span') AND value NOT BETWEEN 1 AND " RANK_LIMIT},
    {"measure", "key = 'ranks_declared' AND value NOT BETWEEN 0 AND " RANK_LIMIT},
    {"region", "parent >= id"},
    {"frame", "parent >= id"},
    {"call_path", "parent >= id"},
    {"traffic", "max(bin, peer_bin) >= 128 OR min(bin, peer_bin) < 0"},
    {"file_use", "interface NOT IN ('posix', 'mpiio', 'stdio')"},
    {"file_use", "min(ifnull(read_seconds, 0), ifnull(write_seconds, 0),"
                 " ifnull(metadata_seconds, 0), ifnull(slowest_seconds, 0)) < 0"},
    {"request_size", "min(reads, writes, least_bytes) < 0 OR most_bytes < least_bytes"},
    {"rank_io", "seconds < 0 OR rank >= ifnull(" MEASURE_SQL("ranks_declared") ", 0)"},
};

typedef struct {
    Store *store;
    Pool *pool;
    int64_t id;
    Strings tables;
} Source;

/* The condition under which an INTEGER column's value is wrong. */
static const char *fault_of(const Source *source, const char *table, const char *column)
{
    Pool *pool = source->pool;
    const char *last_word = strrchr(column, '_') ? strrchr(column, '_') + 1 : column;
    const char *target = same(column, "part")        ? "region"
                         : same(column, "scope")     ? "counter_scope"
                         : same(column, "call_path") ? column
                                                     : last_word;
    /* Ids may have gaps, but none so large that an array indexed by id would be huge. */
    if (same(column, "id"))
        return pool_printf(
            pool, "id NOT BETWEEN 1 AND %s + (SELECT count(*) FROM [%s] WHERE source = ?1)",
            same(table, "process") ? RANK_LIMIT : "1000000", table);
    if (same(column, "parent"))
        return pool_printf(pool, BAD_PARENT, table, table, table);
    if (same(column, "category"))
        return "category NOT IN (SELECT id FROM sample_categories)";
    if (same(column, "slice"))
        return "slice < 0 OR slice >= ifnull(" MEASURE_SQL("slices") ", 0)";
    if (same(last_word, "rank"))
        return pool_printf(pool, "[%s] NOT BETWEEN 0 AND " RANK_LIMIT, column);
    if (strings_have(source->tables, target))
        return pool_printf(pool,
                           "[%s] != 0 AND [%s] NOT IN (SELECT id FROM [%s] WHERE source = ?1)",
                           column, column, target);
    return NULL;
}

static bool has_row(const Source *source, const char *table, const char *condition)
{
    const char *sql = pool_printf(source->pool, "SELECT 1 FROM [%s] WHERE source = ?1 AND (%s)",
                                  table, condition);
    return known(store_number(source->store, sql, VALUES(NUMBER(source->id))));
}

static const char *invalid_column(const Source *source, const char *table)
{
    Pool *pool = source->pool;
    Strings columns = {0};
    EACH_ROW (row, source->store,
              "SELECT name FROM pragma_table_info(?) WHERE type = 'INTEGER' AND cid > 0",
              VALUES(TEXT(table)))
        PUSH(pool, columns, pool_copy(pool, query_text(&row, 0)));
    EACH (column, columns) {
        const char *fault = fault_of(source, table, *column);
        if (fault && has_row(source, table,
                             pool_printf(pool, "typeof([%s]) = 'real' OR %s", *column, fault)))
            return *column;
    }
    return NULL;
}

const char *validate_source(Store *store, Pool *pool, int64_t id)
{
    Source source = {
        .store = store, .pool = pool, .id = id, .tables = runs_source_tables(store, pool)};
    EACH (table, source.tables) {
        const char *column = has_row(&source, *table, "1") ? invalid_column(&source, *table) : NULL;
        if (column)
            return pool_printf(pool, "%s.%s has an impossible value", *table, column);
    }
    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        const char *table = impossible[i].table;
        if (strings_have(source.tables, table) && has_row(&source, table, impossible[i].condition))
            return pool_printf(pool, "%s has an impossible row", table);
    }
    return NULL;
}
